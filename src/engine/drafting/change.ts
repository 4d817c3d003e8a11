import { type Reason, reason } from '#shared/denials';
import type { Lots, Price } from '#shared/units';
import type { Instruction, Moment } from '../fills/instructions';
import type { Holding, Holdings } from '../holdings';
import { checkPendingLevels, checkPendingPrice, checkPositionLevels, checkVolume, widensStop } from '../order-rules';
import { exactLots } from '../steps';
import type { ChangeWish } from './wish';

/** One instruction, with the position or pending order that it acts on. */
export interface Change {
  instruction: Exclude<Instruction, { kind: 'open' }>;
  held: Holding;
  pending: boolean;
  raisesRisk: boolean;
}

/** With any reason, none of the changes is to be sent. */
export interface DraftedChange {
  changes: Change[];
  reasons: Reason[];
}

export interface Judging {
  /** Null while the broker cannot be reached. That must not stop an exit, so the broker is left to validate it. */
  market: Pick<Moment, 'contract' | 'quote'> | null;
  /** Where no card is at stake: what the broker refuses by itself is left to it, and a change may change nothing. */
  lenient?: boolean;
}

const refused = (why: Reason): DraftedChange => ({ changes: [], reasons: [why] });
const nothingToDo = (message: string) => refused(reason('nothing_to_do', message));

function cancelOf(held: Holding): Change {
  const { ticket, symbol } = held;
  return { instruction: { kind: 'cancel', ticket, symbol }, held, pending: true, raisesRisk: false };
}

function closeOf(held: Holding, volume: Lots): Change {
  const { ticket, symbol } = held;
  return { instruction: { kind: 'close', ticket, symbol, volume }, held, pending: false, raisesRisk: false };
}

function partialClose(position: Holding, volume: Lots, { market, lenient }: Judging): DraftedChange {
  const rest = exactLots(position.volume - volume);
  const least = market?.contract.volumeMin ?? 0;
  const reasons = market && !lenient ? checkVolume(market.contract, volume) : [];
  if (rest < 0 && !lenient) reasons.push(reason('invalid_volume', `Only ${position.volume} lots are open.`));
  if (rest > 0 && rest < least) {
    reasons.push(reason('invalid_volume', `It would leave ${rest} lots, below the minimum of ${least}.`));
  }
  return { changes: [closeOf(position, volume)], reasons };
}

/** Zero removes a level. */
const levelOf = (given: number | undefined, present: Price | null) => (given === undefined ? present : given || null);

function modify(
  wish: ChangeWish,
  held: Holding,
  order: Holdings['order'],
  { market, lenient }: Judging,
): DraftedChange {
  if (!order && wish.price !== undefined) {
    return refused(reason('invalid_price', 'Only a pending order’s price can move.'));
  }
  const { ticket, symbol, side } = held;
  const stopLoss = levelOf(wish.stop_loss, held.stopLoss);
  const takeProfit = levelOf(wish.take_profit, held.takeProfit);
  const price = wish.price ?? held.price;
  const moved = price !== held.price;
  const instruction = { kind: 'modify', ticket, symbol, price: order ? price : null, stopLoss, takeProfit } as const;
  const raisesRisk = moved || widensStop(side, held.stopLoss, stopLoss);
  const changes = [{ instruction, held, pending: order !== undefined, raisesRisk }];
  if (lenient) return { changes, reasons: [] };
  if (!moved && stopLoss === held.stopLoss && takeProfit === held.takeProfit) {
    return nothingToDo('The trade has those levels already.');
  }
  if (!market) return { changes, reasons: [] };

  const { contract, quote } = market;
  const asked = { stopLoss: wish.stop_loss || null, takeProfit: wish.take_profit || null };
  if (!order) return { changes, reasons: checkPositionLevels(contract, side, asked, quote) };
  const ofPrice = moved ? checkPendingPrice(contract, { ...order, price }, quote) : [];
  return { changes, reasons: [...ofPrice, ...checkPendingLevels(contract, side, instruction, price)] };
}

/** What a wish means for one trade. A partly filled one has both a position and an order. */
export function draftChange(wish: ChangeWish, { position, order }: Holdings, judging: Judging): DraftedChange {
  const held = position ?? order;
  if (!held) return nothingToDo('The position or order is no longer open.');
  const cancels = order ? [cancelOf(order)] : [];
  switch (wish.action) {
    case 'modify':
      return modify(wish, held, position ? undefined : order, judging);
    case 'cancel':
    case 'cancel_all':
      return order ? { changes: cancels, reasons: [] } : nothingToDo('It is an open position. Use close.');
    case 'close':
    case 'close_all':
    case 'partial_close':
      if (!position) return nothingToDo('It is a pending order. Use cancel.');
      if (wish.volume !== undefined) return partialClose(position, wish.volume, judging);
      // What still rests goes first, or it could fill after the close.
      return { changes: [...cancels, closeOf(position, position.volume)], reasons: [] };
  }
}
