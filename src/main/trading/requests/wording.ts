import { describeExitRules } from '../../../shared/exit-rules';
import { formatMoney } from '../../../shared/money';
import type { MoneyKind, RequestAction } from '../../../shared/trading';
import { formatLots, type Price } from '../../../shared/units';
import type { Leg } from './leg';
import type { TradeRequest } from './tables';

const MONEY_LABELS: Record<MoneyKind, string> = {
  virtual: 'virtual',
  practice: 'practice money',
  demo: 'demo money',
  real: 'REAL MONEY',
};

function describeLeg({ instruction, side, digits, prior }: Leg): string {
  const shown = (price: Price | null) => price?.toFixed(digits) ?? 'none';
  const trade = `${instruction.symbol} ${side}`;
  const held = prior && formatLots(prior.volume);
  switch (instruction.kind) {
    case 'open': {
      const resting =
        instruction.price === null ? '' : ` with a ${instruction.type} order at ${shown(instruction.price)}`;
      return `${side === 'buy' ? 'Buy' : 'Sell'} ${formatLots(instruction.volume)} lots of ${instruction.symbol}${resting}`;
    }
    case 'close':
      return instruction.volume === prior?.volume
        ? `Close the ${trade} of ${formatLots(instruction.volume)} lots`
        : `Close ${formatLots(instruction.volume)} of ${held} lots of the ${trade}`;
    case 'cancel':
      return `Cancel the ${trade} order of ${held} lots`;
    case 'modify': {
      const moves = [
        ['price', prior?.pending ? prior.price : null, instruction.price],
        ['stop', prior?.stopLoss ?? null, instruction.stopLoss],
        ['target', prior?.takeProfit ?? null, instruction.takeProfit],
      ] as const;
      const changed = moves
        .filter(([, from, to]) => from !== to)
        .map(([what, from, to]) => `${what} ${shown(from)} → ${shown(to)}`);
      return `Change the ${trade} of ${held} lots: ${changed.join(', ')}`;
    }
  }
}

/** One line in the app's own words. Nothing in it is an agent's text. */
export function summarise(action: RequestAction, legs: readonly Leg[]): string {
  const [first] = legs;
  if (!first) return action === 'open' ? 'Open a trade' : `A request to ${action.replace('_', ' ')}`;
  if (legs.length === 1) return describeLeg(first);
  if (action === 'close_all') return `Close all ${legs.length} positions`;
  if (action === 'cancel_all') return `Cancel all ${legs.length} pending orders`;
  return `${describeLeg(first)}, on ${legs.length} accounts`;
}

/** Where it goes and what it risks, for a toast or an inbox row. */
export function stakesOf(request: TradeRequest, accountName: string): string {
  const others = new Set(request.legs.map(({ leg }) => leg.accountId)).size - 1;
  const account = `${accountName}${others > 0 ? ` and ${others} more` : ''} (${MONEY_LABELS[request.money]})`;
  const leg = request.legs[0]?.leg;
  if (!leg?.raisesRisk) return `${account}. It adds no risk.`;
  const risks = request.legs.map(({ leg: { risk, currency } }) =>
    risk === null ? 'no limit, as it has no stop' : formatMoney(risk, currency),
  );
  const rules = leg.exitRules ? ` Then: ${describeExitRules(leg.exitRules).join(', ')}.` : '';
  return `${account}. At risk: ${risks.join(' + ')}.${rules}`;
}
