import type { Deal } from '#engine/holdings';
import type { Actor } from '#shared/actor';
import type { Input } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import { TRADE_STATUSES } from '#shared/trading';
import { MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import { HISTORY_LAG_MS } from '../../../markets/brokers/broker';
import type { Uses } from '../../../platform/events/foundation';
import { type Allocation, sideOfOrder } from '../ledger/allocation';
import type { DealStore } from '../ledger/deal-store';
import { volumeOf } from '../ledger/evidence';
import type { Ledger, Sight } from '../ledger/ledger';
import { ownedBy } from '../ledger/measures';
import type { Trade } from '../ledger/tables';
import type { TradeStore } from '../ledger/trade-store';
import type { RequestStore } from '../requests/store';
import { type LegRecord, type TradeRequest, wasAcknowledged } from '../requests/tables';
import { type Finding, moot } from './findings';
import { NOT_EXECUTED, type Settlement } from './settlement';

/** A broker's clock and this PC's may be this far apart. */
const CLOCK_ROOM_MS = MINUTE_MS;
const MOST_TRADES_SEARCHED = 200;

interface Needs extends Uses<'changes'> {
  venues: Venues;
  ledger: Ledger;
  requests: RequestStore;
  trades: TradeStore;
  deals: DealStore;
  allocation: Allocation;
  settlement: Settlement;
}

/** The leg that the answer is about. Undefined once it has been settled. */
function legAskedAbout(request: TradeRequest, position: number | undefined): LegRecord | undefined {
  const unknown = request.legs.filter(({ status }) => status === 'unknown');
  if (unknown.length === 0 && !request.reconciled) {
    throw new AppError('conflict', `The request is ${request.status}; only an unknown one needs settling.`);
  }
  if (position !== undefined) {
    if (!request.legs[position]) throw new AppError('invalid_input', `The request has no leg ${position}.`);
    return unknown.find((record) => record.position === position);
  }
  if (unknown.length <= 1) return unknown[0];
  const positions = unknown.map((record) => record.position).join(', ');
  throw new AppError('invalid_input', `${unknown.length} orders are unknown. Answer for each, with leg ${positions}.`);
}

export type Testify = ReturnType<typeof createTestimony>;

/** Takes the trader's word for one leg of which the broker has shown too little. The word must fit what it shows. */
export function createTestimony({ changes, venues, ledger, requests, trades, deals, allocation, settlement }: Needs) {
  /**
   * A position as its first order opened it. Nothing for one that was opened by hand, or that is unlike the order and has
   * no deal yet to say who opened it.
   */
  function asOpened(trade: Trade, isAlike: boolean): Trade[] {
    const fills = deals.ofTicket(trade.ledger, trade.ticket).filter(({ kind, order }) => kind === 'in' && !order);
    if (fills.some(({ reason }) => reason === 'manual')) return [];
    if (fills.length > 0) return [{ ...trade, volume: volumeOf(fills) }];
    return isAlike ? [trade] : [];
  }

  /** A broker may replace the comment that carries our tag, and the trade is then on record as foreign. */
  function likeliestTrade({ sent, sentAt, leg }: LegRecord): Trade | undefined {
    if (sent?.kind !== 'open' || sentAt === null) return undefined;
    const misfit = ({ stopLoss, volume }: Trade) => Number(stopLoss !== sent.stopLoss) + Number(volume !== sent.volume);
    // One that seems older than the order must at least have its stop.
    const isRecent = ({ openedAt, stopLoss }: Trade) =>
      openedAt >= sentAt - (stopLoss === sent.stopLoss ? CLOCK_ROOM_MS : SECOND_MS);
    return trades
      .page(
        { account_id: leg.accountId, mode: leg.mode, symbol: sent.symbol, limit: MOST_TRADES_SEARCHED },
        TRADE_STATUSES,
      )
      .filter((trade) => trade.requestId === null && trade.side === sent.side && isRecent(trade))
      .flatMap((trade) => asOpened(trade, misfit(trade) < 2))
      .filter(({ volume }) => volume <= sent.volume)
      .sort((a, b) => misfit(a) - misfit(b) || Math.abs(a.openedAt - sentAt) - Math.abs(b.openedAt - sentAt))[0];
  }

  /** Leaves out one fill for each close of ours that the broker reported, and whose deal has lost its tag too. */
  function withoutOwnCloses(fills: Deal[], { key }: Venue): Deal[] {
    const rest = new Set(fills);
    for (const [ticket, ofTicket] of Map.groupBy(fills, (fill) => fill.ticket)) {
      const host = ticket === null ? undefined : trades.withTicket(key, ticket);
      for (const { tag, sent, filledVolume, fillPrice } of host ? requests.legsOfTrade(host.id) : []) {
        if (sent?.kind !== 'close' || deals.tagged(key, tag).length > 0) continue;
        const own = ofTicket.find(
          (fill) => rest.has(fill) && fill.kind === 'out' && fill.volume === filledVolume && fill.price === fillPrice,
        );
        if (own) rest.delete(own);
      }
    }
    return [...rest];
  }

  /** On a netting account such an order may show only as a fill in a position that was open already. */
  function linkedToFill(record: LegRecord, venue: Venue): LegRecord {
    const { sent, sentAt, leg } = record;
    if (sent?.kind !== 'open' || sentAt === null) return record;
    // The close that came before it in its request trades the same side.
    const ended = leg.after?.map((id) => trades.get(id).ticket) ?? [];
    const [deal] = withoutOwnCloses(deals.unclaimed(venue, sent.symbol, sentAt - CLOCK_ROOM_MS), venue)
      .filter((fill) => fill.reason === 'order' && sideOfOrder(fill) === sent.side && fill.volume <= sent.volume)
      .filter(({ ticket }) => !ended.some((gone) => gone === ticket))
      .sort((a, b) => b.volume - a.volume || Math.abs(a.time - sentAt) - Math.abs(b.time - sentAt));
    if (!deal?.order) return record;
    allocation.allocate(venue, deal, record);
    const order = trades.withTicket(venue.key, deal.order);
    if (order) allocation.merge(order, deal.time);
    return requests.legTagged(record.tag) ?? record;
  }

  function linked(record: LegRecord, venue: Venue, { state }: Sight): LegRecord {
    if (deals.tagged(venue.key, record.tag).length > 0) return record;
    const found = likeliestTrade(record);
    if (!found) return state.netting ? linkedToFill(record, venue) : record;
    const trade = trades.get(found.id);
    trades.update(trade, ownedBy(record, requests.get(record.requestId), trade));
    requests.amendLeg(record.tag, { tradeId: trade.id });
    return { ...record, tradeId: trade.id };
  }

  /**
   * A stop that is neither the old one nor the new can no longer show whether a change was carried out. Nor can one
   * that another change may have put back since.
   */
  function isOvertaken({ sent, sentAt, leg, tradeId }: LegRecord): boolean {
    if (sent?.kind !== 'modify' || tradeId === null) return false;
    const cameLate = (other: LegRecord) =>
      other.sent?.kind === 'modify' && other.status === 'done' && (other.sentAt ?? 0) >= (sentAt ?? 0);
    return (
      ![sent.stopLoss, leg.prior?.stopLoss].includes(trades.get(tradeId).stopLoss) ||
      requests.legsOfTrade(tradeId).some(cameLate)
    );
  }

  function carriedOut(record: LegRecord, venue: Venue, sight: Sight): Finding {
    const finding = settlement.evidenceFor(linked(record, venue, sight), sight, true);
    if (finding) return finding;
    const { sent, sentAt } = record;
    // What was done and undone between two reads leaves nothing to find.
    const isPastLag = venue.feed.now() - (sentAt ?? 0) >= HISTORY_LAG_MS;
    if (sent?.kind === 'open' && sent.type !== 'market' && isPastLag)
      return moot('The order was placed, and has gone without a fill.');
    if (isOvertaken(record)) return moot('The stop has been changed again since.');
    if (sent?.kind === 'modify' && wasAcknowledged(record) && isPastLag)
      return moot('The broker accepted the change, but does not show it. The old levels may have been put back.');
    if (sent?.kind === 'stop_strategy')
      throw new AppError('conflict', `${venue.account.name} still lists the strategy as running.`);
    const shown = record.sent?.kind === 'open' ? 'lists no trade that fits this order' : 'shows the trade as it was';
    throw new AppError(
      'conflict',
      `${venue.account.name} ${shown}, so it cannot be recorded as carried out. Look at the terminal again.`,
    );
  }

  /** A fill whose position is never listed must not leave the order unknown for good, so it counts only while new. */
  function notCarriedOut({ tag }: LegRecord, { key, feed, account }: Venue): Finding {
    if (!deals.tagged(key, tag).some(({ time }) => feed.now() - time < HISTORY_LAG_MS)) return NOT_EXECUTED;
    const advice = 'The app settles it as soon as the list of positions agrees.';
    throw new AppError('conflict', `${account.name} lists a fill of this order. ${advice}`);
  }

  return async (actor: Actor, { request_id: id, leg, outcome, note }: Input<'settle_trade_request'>) => {
    const asked = legAskedAbout(requests.get(id), leg);
    if (!asked) return requests.get(id);
    const venue = venues.ofLeg(asked.leg);
    // What the broker shows now comes before the answer, and may settle the leg by itself.
    const look = ledger.look(venue, 'exit');
    const seen = outcome === 'executed' ? await look : await look.catch(() => null);
    const sight = outcome === 'executed' ? seen : null;
    return changes.commit(() => {
      const record = requests.legTagged(asked.tag);
      if (note) requests.amend(id, { note });
      if (record?.status === 'unknown') {
        if (seen?.state.fates?.[record.tag]?.stage === 'working') {
          const advice = 'Wait for it to end, or cancel it in the trading platform.';
          throw new AppError('conflict', `${venue.account.name} still has this order working. ${advice}`);
        }
        const finding = sight ? carriedOut(record, venue, sight) : notCarriedOut(record, venue);
        settlement.settle(record, finding, venue, actor);
        changes.record(actor, 'leg.settled', id, { account: venue.account.name, outcome });
      }
      return requests.get(id);
    });
  };
}
