import { digitsOfTick } from '#engine/futures/spec';
import type { Deal } from '#engine/holdings';
import { holdingsOf } from '#engine/holdings';
import type { Contract } from '#engine/market';
import { contractNamed } from '#shared/futures/names';
import { rootNamed } from '#shared/futures/roots';
import type { EpochMs } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import { type AccountState, HISTORY_LAG_MS } from '../../../markets/brokers/broker';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import type { RequestStore } from '../requests/store';
import { type LegRecord, wasAcknowledged } from '../requests/tables';
import type { Allocation } from './allocation';
import type { DealStore } from './deal-store';
import { type Evidence, type Facts, factsFrom } from './evidence';
import { ownedBy, remeasured } from './measures';
import { newsOf, tradeName } from './news';
import type { Trade } from './tables';
import { ACTIVE, hasFilled, type TradeStore } from './trade-store';

export interface Report {
  state: AccountState;
  newDeals: Deal[];
  digits: Map<string, number>;
  /** Of the symbols in which an entry is filling, as far as they could be read. */
  contracts: Map<string, Contract>;
  /** The account's past is being read for the first time, and is no news. */
  firstSight: boolean;
}

interface Reconciled {
  /** The active trades that the broker has yet to explain. */
  unexplained: Trade[];
  /** The tags on the deals and trades that it has shown for the first time. */
  tags: string[];
}

interface Needs extends Uses<'changes' | 'clock'> {
  trades: TradeStore;
  deals: DealStore;
  requests: RequestStore;
  allocation: Allocation;
  inbox: Inbox;
}

export type Reconciler = ReturnType<typeof createReconciler>;

/** Makes the ledger say what the broker says. */
export function createReconciler({ changes, clock, trades, deals, requests, allocation, inbox }: Needs) {
  const missingSince = new Map<string, EpochMs>();

  function adopt(
    venue: Venue,
    ticket: string,
    evidence: Evidence,
    facts: Facts,
    { digits, firstSight }: Pick<Report, 'digits' | 'firstSight'>,
  ) {
    const held = evidence.position ?? evidence.order;
    const source = held ?? evidence.deals.find(({ side }) => side !== null);
    if (!source?.side) return undefined;
    const tag = held?.tag ?? evidence.deals.find(({ kind }) => kind === 'in')?.tag;
    const tagged = tag ? requests.legTagged(tag) : undefined;
    const ours =
      tagged?.ledger === venue.key && tagged.sent?.kind === 'open' && tagged.leg.side === source.side
        ? tagged
        : undefined;
    // A contract that has expired is no longer among the broker's symbols.
    const root = contractNamed(source.symbol)?.root;
    const isPast = firstSight && !held && !ours;
    const trade = (isPast ? trades.filePast : trades.insert)(venue, {
      ticket,
      symbol: source.symbol,
      side: source.side,
      digits: digits.get(source.symbol) ?? digitsOfTick(rootNamed(root ?? '')?.tickSize ?? 0.00001),
      unit: root ? 'contracts' : 'lots',
      orderType: evidence.order?.type ?? 'market',
      ...(ours && ownedBy(ours, requests.get(ours.requestId), facts)),
      confirmed: true,
      ...facts,
    });
    if (ours) requests.amendLeg(ours.tag, { tradeId: trade.id });
    return trade;
  }

  /** Ends a trade that has left the broker's lists with no closing deal, unless the deal may still come. */
  function giveUpOn(venue: Venue, trade: Trade, ofTrade: Deal[], { fates }: AccountState): boolean {
    // An order that is being cancelled is left to that request, which ends it and says so.
    const isCancelled = (leg: LegRecord) =>
      leg.tradeId === trade.id && leg.sent?.kind === 'cancel' && wasAcknowledged(leg);
    if (trade.confirmed && requests.unsettledLegs(venue.key).some(isCancelled)) return false;
    const since = missingSince.get(trade.id) ?? clock.now();
    missingSince.set(trade.id, since);
    const fate = trade.planTag === null ? undefined : fates?.[trade.planTag];
    const why = fate?.stage === 'unfilled' ? fate.why : null;
    if (why === null && venue.reader.historyMayLag && clock.now() - since < HISTORY_LAG_MS) return false;

    const neverFilled = trade.status === 'pending' && ofTrade.length === 0;
    const closedAt = venue.feed.now();
    trades.update(
      trade,
      neverFilled ? { status: 'cancelled', closedAt } : { status: 'closed', closedAt, closeReason: 'other' },
    );
    // The fill of its alternative is the news.
    if (neverFilled && trades.inGroup(trade.group).some(hasFilled)) return true;
    inbox.post({
      category: 'trade',
      severity: neverFilled ? 'info' : 'warning',
      title: `${neverFilled ? 'Order expired or was cancelled' : 'Result unknown'}: ${tradeName(trade)}`,
      body: `${venue.account.name}. ${why ?? 'The broker no longer lists it, and has no closing deal for it.'}`,
    });
    return true;
  }

  function tell(venue: Venue, before: Trade | undefined, trade: Trade, ofTrade: Deal[], state: AccountState): void {
    const news = newsOf(before, trade, ofTrade, venue.account.name, state.separateExits);
    if (news) inbox.post(news);
  }

  /** For all the deals of trades that began and ended unseen, and had nothing to do with us. */
  const fileBygone = (venue: Venue, bygone: Deal[], digits: Report['digits']): void =>
    changes.commit(() => {
      for (const deal of bygone) deals.insert(venue, deal);
      for (const ticket of new Set(bygone.flatMap((deal) => deal.ticket ?? []))) {
        const evidence = { position: undefined, order: undefined, deals: deals.ofTicket(venue.key, ticket) };
        const [facts, before] = [factsFrom(evidence), trades.withTicket(venue.key, ticket)];
        if (facts && before) trades.update(before, facts);
        else if (facts) adopt(venue, ticket, evidence, facts, { digits, firstSight: true });
      }
    });

  const reconcile = (venue: Venue, { state, newDeals, digits, contracts, firstSight }: Report): Reconciled =>
    changes.commit(() => {
      for (const deal of newDeals) deals.insert(venue, deal);
      const mentioned = [...newDeals, ...trades.activeIn(venue.key), ...state.positions, ...state.orders];
      const tags = newDeals.flatMap(({ tag }) => tag ?? []);
      const isLive = venue.mode === 'live';
      const unlisted = new Set<string>();
      // A deal can be listed before its position, and is then allocated when that is.
      const toAllocate = new Map(newDeals.map((deal) => [deal.id, deal]));

      for (const ticket of new Set(mentioned.flatMap((item) => item.ticket ?? []))) {
        const before = trades.withTicket(venue.key, ticket);
        const evidence = { ...holdingsOf(state, ticket), deals: deals.ofTicket(venue.key, ticket) };
        const facts = factsFrom(evidence);
        if (!facts) {
          unlisted.add(ticket);
          continue;
        }
        if (before) missingSince.delete(before.id);
        const trade = before
          ? trades.update(before, { ...facts, ...remeasured(before, facts, evidence, contracts.get(before.symbol)) })
          : adopt(venue, ticket, evidence, facts, { digits, firstSight });
        if (!before) {
          tags.push(...[evidence.position ?? evidence.order, ...evidence.deals].flatMap((item) => item?.tag ?? []));
          for (const deal of evidence.deals) toAllocate.set(deal.id, deal);
        }
        if (trade && isLive && (before || !firstSight)) tell(venue, before, trade, evidence.deals, state);
      }

      for (const deal of [...toAllocate.values()].sort((a, b) => a.time - b.time)) {
        if (!deal.order) continue;
        allocation.allocate(
          venue,
          deal,
          deal.tag ? requests.legTagged(deal.tag) : undefined,
          contracts.get(deal.symbol),
        );
        const { position, order } = holdingsOf(state, deal.order);
        if (!position && !order) unlisted.add(deal.order);
      }

      const unexplained = [...unlisted].flatMap((ticket) => {
        const trade = trades.withTicket(venue.key, ticket);
        if (!trade) return [];
        const ofTrade = deals.ofTicket(venue.key, ticket);
        if (trade.mergedInto !== null && ofTrade.length === 0) {
          const merged = allocation.merge(trade, venue.feed.now());
          if (isLive) tell(venue, trade, merged, [], state);
        } else if (ACTIVE.includes(trade.status) && !giveUpOn(venue, trade, ofTrade, state)) return [trade];
        missingSince.delete(trade.id);
        return [];
      });
      return { unexplained, tags };
    });

  return { reconcile, fileBygone };
}
