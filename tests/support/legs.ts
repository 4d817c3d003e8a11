import type { Instruction } from '#engine/fills/instructions';
import type { Leg } from '../../src/main/trading/orders/requests/leg';

export const LEVELS = { price: 1.1, stopLoss: 1.09, takeProfit: 1.12 };

/** A change to one lot of EURUSD, bought at `LEVELS`. */
export const legOf = (instruction: Instruction, more: Partial<Leg> = {}): Leg => ({
  accountId: 'practice',
  mode: 'live',
  login: 'Countersign-Practice/1',
  currency: 'USD',
  instruction,
  side: 'buy',
  orderType: 'market',
  digits: 5,
  tradeId: 'trd_1',
  prior: { pending: false, volume: 1, ...LEVELS },
  raisesRisk: false,
  risk: null,
  ...more,
});
