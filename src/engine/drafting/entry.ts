import { type Reason, reason } from '#shared/denials';
import { formatMoney } from '#shared/money';
import { fromIso, type Lots, type Money, type Price } from '#shared/units';
import { partialVolume } from '../exit-rules';
import type { Instruction, Moment } from '../fills/instructions';
import { entryPrice } from '../market';
import { checkOrderTerms } from '../order-rules';
import { riskOf, volumeForRisk } from '../pricing';
import { shareOf } from '../risk/lines';
import { exactLots } from '../steps';
import type { OrderWish } from './wish';

/** A market order sized right at the limit would be denied by the first tick against it while the trader decides. */
const ROOM_FOR_DRIFT = 0.97;

export type Opening = Extract<Instruction, { kind: 'open' }>;

/** With any reason, the order is not to be sent. */
export interface DraftedEntry {
  order: Opening;
  reasons: Reason[];
  notes: string[];
}

export interface Sizing extends Pick<Moment, 'contract' | 'quote' | 'time'> {
  equity: Money;
  /** The most that one trade may risk, given only where the price can move before the order is sent. */
  driftingLimitPercent?: number | null;
}

function sizeByRisk(drafted: DraftedEntry, stop: Price, percent: number, sizing: Sizing): Lots {
  const { order, reasons, notes } = drafted;
  const { contract, quote, equity, driftingLimitPercent: limit } = sizing;
  const leavesRoom = limit && order.type === 'market' && percent <= limit && percent > limit * ROOM_FOR_DRIFT;
  if (leavesRoom)
    notes.push(`Sized just under the ${limit}% limit, to leave room for the price to move before it is sent.`);
  const budget = shareOf(equity, leavesRoom ? limit * ROOM_FOR_DRIFT : percent);
  const price = order.price ?? entryPrice(order.side, quote);
  const volume = volumeForRisk(contract, order.side, price, stop, budget);
  if (volume === contract.volumeMax) notes.push(`Sized at ${contract.name}’s maximum of ${volume} lots.`);
  if (volume < contract.volumeMin) {
    const money = (amount: Money) => formatMoney(amount, contract.currency);
    const smallest = riskOf(contract, order.side, contract.volumeMin, price, stop);
    const message =
      `${percent}% of equity is ${money(budget)}, and the minimum of ${contract.volumeMin} lots ` +
      `risks ${money(smallest)} with this stop. Volume is never rounded up.`;
    reasons.push(reason('invalid_volume', message));
  }
  return volume;
}

/** Sizes an order. It checks only what the size depends on: the rest is judged with the limits, as at sending. */
export function draftEntry(wish: OrderWish, sizing: Sizing): DraftedEntry {
  const { contract, quote, time } = sizing;
  const order: Opening = {
    kind: 'open',
    symbol: contract.name,
    side: wish.side,
    type: wish.order_type,
    price: wish.price ?? null,
    stopLoss: wish.stop_loss ?? null,
    takeProfit: wish.take_profit ?? null,
    expiresAt: wish.expires_at === undefined ? null : fromIso(wish.expires_at),
    volume: wish.volume ?? 0,
  };
  const drafted: DraftedEntry = { order, reasons: [], notes: [] };
  if (wish.risk_percent !== undefined && order.stopLoss !== null) {
    drafted.reasons = checkOrderTerms(contract, order, quote, time);
    if (drafted.reasons.length === 0) order.volume = sizeByRisk(drafted, order.stopLoss, wish.risk_percent, sizing);
  }
  if (drafted.reasons.length > 0 || wish.partial_exit_at_r === undefined) return drafted;

  const part = partialVolume(wish, order.volume, contract);
  if (Math.min(part, exactLots(order.volume - part)) < contract.volumeMin) {
    const message = `${order.volume} lots cannot be split for the partial exit: the minimum is ${contract.volumeMin}.`;
    drafted.reasons.push(reason('invalid_volume', message));
  }
  return drafted;
}
