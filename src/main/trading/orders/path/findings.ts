import type { Instruction } from '#engine/fills/instructions';
import type { Deal, Holding, Position } from '#engine/holdings';
import { holdingsOf } from '#engine/holdings';
import { widensStop } from '#engine/order-rules';
import { exactLots } from '#engine/steps';
import { reason } from '#shared/denials';
import { sum } from '#shared/money';
import type { Lots, Price } from '#shared/units';
import { volumeText } from '#shared/volumes';
import { averagePrice, lotsByDeals, volumeOf } from '../ledger/evidence';
import type { Sight } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import type { Leg } from '../requests/leg';
import { type LegRecord, type Sent, wasAcknowledged } from '../requests/tables';
import { leftOpen, NETTED } from './check-exit';

/** What became of a leg, by the broker's own lists. */
export type Finding = Partial<LegRecord> & Pick<LegRecord, 'status'>;

/** A leg that was sent, and all that is known of its trade after a fresh read. */
export interface Inquiry {
  record: LegRecord;
  sent: Of<Instruction['kind']>;
  sight: Sight;
  trade: Trade;
  /** The trade's deals. */
  deals: Deal[];
  /** On a netting account: the deals by which its order has reduced another trade's position. */
  offsets: Deal[];
  /** Somebody says that it was carried out: the broker in its answer, or the trader. That alone settles nothing. */
  vouchedFor: boolean;
  /** Its request is to leave nothing of the trade. */
  flattens: boolean;
  /** The trade's other legs, by whether they were made before it or after. */
  earlier: LegRecord[];
  later: LegRecord[];
}

type Of<Kind extends Instruction['kind']> = Extract<Sent, { kind: Kind }>;

const DONE: Finding = { status: 'done', reasons: [] };
export const moot = (why = 'The trade has since ended or filled.'): Finding => ({
  status: 'failed',
  reasons: [reason('trade_changed', why)],
});

const fillsOf = ({ deals, record }: Inquiry) => deals.filter(({ tag }) => tag === record.tag);

const endedOtherwise = ({ status, closeReason }: Trade) =>
  status === 'cancelled' || status === 'merged' || (status === 'closed' && closeReason !== 'other');

/** An entry has a trade only once it has been found at the broker. */
function ofEntry(inquiry: Inquiry): Finding {
  const { trade, offsets } = inquiry;
  const fills = [...offsets, ...fillsOf(inquiry).filter(({ kind }) => kind === 'in')];
  if (fills.length > 0) return { ...DONE, fillPrice: averagePrice(fills), filledVolume: volumeOf(fills) };
  // An addition's trade is the whole position, whose price and volume are not this order's.
  const filled = (trade.status === 'open' || trade.status === 'closed') && trade.requestId === inquiry.record.requestId;
  return filled ? { ...DONE, fillPrice: trade.entryPrice, filledVolume: trade.volume } : DONE;
}

/** The lots that the broker shows open. Null for a position that it has never listed. */
function lotsOpen(trade: Trade, { state }: Sight): Lots | null {
  const { position } = holdingsOf(state, trade.ticket);
  return position?.volume ?? (trade.confirmed ? 0 : null);
}

const mostClosedBy = ({ sent, status, filledVolume }: LegRecord): Lots =>
  sent?.kind === 'close' ? (filledVolume ?? (status === 'unknown' ? sent.volume : 0)) : 0;

/** Of two closes that were sent at one instant, the second cannot have found more than the first. */
function wasSentAfter(other: LegRecord, { sent, sentAt }: LegRecord): boolean {
  const gapMs = (other.sentAt ?? 0) - (sentAt ?? Number.POSITIVE_INFINITY);
  return gapMs > 0 || (gapMs === 0 && (other.sent?.held ?? 0) <= (sent?.held ?? 0));
}

/**
 * The most that the trade's other closes can have taken since this one was sent, with what was closed by hand or by the
 * broker. A smaller position may be their work.
 */
function closedByOthers({ record, deals, earlier, later }: Inquiry): Lots {
  const since = record.sentAt ?? Number.POSITIVE_INFINITY;
  const foreign = deals.filter(
    ({ kind, tag, reason, time }) => kind === 'out' && !tag && !['order', 'other'].includes(reason) && time >= since,
  );
  // One that was asked for earlier may have waited on its card.
  const overtaken = earlier.filter((other) => other.status === 'unknown' || wasSentAfter(other, record));
  return volumeOf(foreign) + sum([...overtaken, ...later], mostClosedBy);
}

/** What this close has taken by the deals that have lost their tags. Unlike a position's size, no addition hides it. */
function closedUntagged({ record: { sentAt }, deals, earlier, later }: Inquiry): Lots {
  const since = sentAt ?? Number.POSITIVE_INFINITY;
  const untagged = deals.filter(
    ({ kind, tag, reason, time }) => kind === 'out' && !tag && reason === 'order' && time >= since,
  );
  const rivals = [...earlier, ...later].filter(
    (other) =>
      (other.status === 'unknown' || (other.sentAt ?? 0) >= since) && !deals.some(({ tag }) => tag === other.tag),
  );
  return exactLots(volumeOf(untagged) - sum(rivals, mostClosedBy));
}

/**
 * The most that a close without a reply can have taken, once the deals are no older than the position. The size that was
 * listed when it was sent may have been out of date.
 */
function mostByDeals({ record, deals }: Inquiry, left: Lots): Lots {
  const byDeals = lotsByDeals(deals);
  if (record.filledVolume !== null || byDeals <= 0 || byDeals > left) return Number.POSITIVE_INFINITY;
  return volumeOf(deals.filter(({ kind, tag }) => kind === 'out' && (!tag || tag === record.tag)));
}

function ofClose(inquiry: Inquiry, sent: Of<'close'>): Finding | null {
  const { record, trade, deals, vouchedFor } = inquiry;
  const left = lotsOpen(trade, inquiry.sight);
  if (left === null) return null;
  const asked = record.leg.instruction.kind === 'close' ? record.leg.instruction.volume : sent.volume;
  const listed = record.leg.prior?.volume ?? asked;
  const fills = fillsOf(inquiry);
  if (fills.length === 0 && !vouchedFor) return endedOtherwise(trade) ? moot() : null;

  const isUpToDeals = left <= lotsByDeals(deals);
  const fall = exactLots((sent.held ?? listed) - left - (left === 0 ? 0 : closedByOthers(inquiry)));
  const shrunk = Math.min(fall, mostByDeals(inquiry, left));
  const gone = isUpToDeals ? Math.max(shrunk, closedUntagged(inquiry)) : shrunk;
  const filledVolume = record.filledVolume ?? (fills.length > 0 ? volumeOf(fills) : Math.min(gone, sent.volume));
  const agreesWithDeals = fills.length > 0 && isUpToDeals;
  if (filledVolume <= 0 || (gone < filledVolume && !agreesWithDeals)) return null;

  const fill = { fillPrice: fills.length > 0 ? averagePrice(fills) : record.fillPrice, filledVolume };
  if (left === 0 || (asked < listed && filledVolume >= asked)) return { ...DONE, ...fill };
  const { code, message } = leftOpen(left, sent.symbol, record.leg.unit);
  const closed = `The broker closed ${volumeText(filledVolume, record.leg.unit)}.`;
  return { status: 'failed', reasons: [{ code, message: `${closed} ${message}` }], ...fill };
}

function ofCancel(inquiry: Inquiry, { ticket, symbol }: Of<'cancel'>): Finding | null {
  const { record, sight, trade, vouchedFor, flattens, later } = inquiry;
  const { position, order } = holdingsOf(sight.state, ticket);
  if (order) return null;
  if (trade.status === 'cancelled') return DONE;
  // An order that has only left the list may have filled, with its position still to come.
  if (trade.status === 'pending') return vouchedFor ? DONE : null;
  // What had filled before a remainder was cancelled stays open, which only a flatten has to answer for.
  const isLeftOpen = flattens && position && !later.some(({ requestId }) => requestId === record.requestId);
  if (wasAcknowledged(record) && !isLeftOpen) return DONE;
  if (trade.status === 'merged') return { status: 'failed', reasons: [NETTED] };
  const { reasons = [] } = moot();
  return {
    status: 'failed',
    reasons: position ? [...reasons, leftOpen(position.volume, symbol, record.leg.unit)] : reasons,
  };
}

function hasLevels(held: Holding, sent: Of<'modify'>, digits: number): boolean {
  const same = (a: Price | null, b: Price | null) => a?.toFixed(digits) === b?.toFixed(digits);
  return (
    same(held.stopLoss, sent.stopLoss) &&
    same(held.takeProfit, sent.takeProfit) &&
    same(held.price, sent.price ?? held.price)
  );
}

/**
 * Where a position's exits are orders of their own, a change that adds no risk keeps the nearest of several stops, and
 * a target that it left alone may come or go meanwhile.
 */
function hasSeparateLevels({ side, stopLoss, takeProfit }: Position, sent: Of<'modify'>, leg: Leg): boolean {
  const { instruction, prior, raisesRisk } = leg;
  const leftTarget = instruction.kind === 'modify' && instruction.takeProfit === prior?.takeProfit && !sent.targets;
  const hasStop =
    (stopLoss === sent.stopLoss && sent.price === null) || (!raisesRisk && widensStop(side, stopLoss, sent.stopLoss));
  return hasStop && (leftTarget || takeProfit === sent.takeProfit);
}

function ofModify({ record, sight, trade, deals, vouchedFor, later }: Inquiry, sent: Of<'modify'>): Finding | null {
  const { position, order } = holdingsOf(sight.state, sent.ticket);
  const held = position ?? order;
  // An order that has filled since has its fill price in place of the one that was sent.
  if (held && hasLevels(held, position && vouchedFor ? { ...sent, price: null } : sent, trade.digits)) return DONE;
  if (position && sight.state.separateExits && hasSeparateLevels(position, sent, record.leg)) return DONE;
  if (later.some((other) => other.status === 'done' && other.sent?.kind === 'modify'))
    return moot('A later change of the trade has been carried out.');
  const wasAddedTo = deals.some(({ kind, order, time }) => kind === 'in' && order && time > (record.sentAt ?? time));
  if (vouchedFor && wasAddedTo && position?.volume === lotsByDeals(deals))
    return moot('An order has since added to the position, and put its own stop and target on it.');
  return !held && endedOtherwise(trade) ? moot() : null;
}

/** A close that is still working holds on to its volume, however much of it has filled. */
const isStillClosing = ({ tag, sent }: LegRecord, { state }: Sight): boolean =>
  sent?.kind === 'close' && state.fates?.[tag]?.stage === 'working';

/** The broker's own word that an order has ended with no fill. Unlike an empty list, that is evidence. */
export function unfilled({ tag }: LegRecord, { state }: Sight): Finding | null {
  const fate = state.fates?.[tag];
  return fate?.stage === 'unfilled' ? { status: 'failed', reasons: [reason('broker_refused', fate.why)] } : null;
}

/** Null while the broker shows nothing either way. */
export function findingOf(inquiry: Inquiry): Finding | null {
  const { sent } = inquiry;
  switch (sent.kind) {
    case 'open':
      return ofEntry(inquiry);
    case 'close':
      return isStillClosing(inquiry.record, inquiry.sight) ? null : ofClose(inquiry, sent);
    case 'cancel':
      return ofCancel(inquiry, sent);
    case 'modify':
      return ofModify(inquiry, sent);
  }
}
