import type { Deal } from '#engine/holdings';
import { holdingsOf } from '#engine/holdings';
import type { EpochMs } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import { type AccountState, HISTORY_LAG_MS } from '../../../markets/brokers/broker';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import type { RequestStore } from '../requests/store';
import { type LegRecord, wasAcknowledged } from '../requests/tables';
import type { DealStore } from './deal-store';
import { type Evidence, type Facts, factsFrom } from './evidence';
import { newsOf, tradeName } from './news';
import type { Trade } from './tables';
import { ACTIVE, type TradeStore } from './trade-store';

export interface Report {
  state: AccountState;
  newDeals: Deal[];
  digits: Map<string, number>;
  /** The account's past is being read for the first time, and is no news. */
  firstSight: boolean;
}

export interface Reconciled {
  /** The active trades that the broker has yet to explain. */
  unexplained: Trade[];
  /** The tags on the deals and holdings that it has shown for the first time. */
  tags: string[];
}

interface Needs extends Uses<'changes' | 'clock'> {
  trades: TradeStore;
  deals: DealStore;
  requests: RequestStore;
  inbox: Inbox;
}

/** Makes the ledger say what the broker says. */
export function createReconciler({ changes, clock, trades, deals, requests, inbox }: Needs) {
  const missingSince = new Map<string, EpochMs>();

  function adopt(venue: Venue, ticket: string, evidence: Evidence, facts: Facts, digits: Report['digits']) {
    const held = evidence.position ?? evidence.order;
    const source = held ?? evidence.deals[0];
    if (!source?.side) return undefined;
    const tag = held?.tag ?? evidence.deals.find(({ kind }) => kind === 'in')?.tag;
    const tagged = tag ? requests.legTagged(tag) : undefined;
    const ours = tagged?.ledger === venue.key && tagged.sent?.kind === 'open' ? tagged : undefined;
    const trade = trades.insert(venue, {
      ticket,
      symbol: source.symbol,
      side: source.side,
      digits: digits.get(source.symbol) ?? 5,
      orderType: ours?.leg.orderType ?? evidence.order?.type ?? 'market',
      requestId: ours?.requestId,
      sessionId: ours && requests.get(ours.requestId).sessionId,
      risk: ours?.leg.risk,
      confirmed: true,
      ...facts,
    });
    if (ours) requests.amendLeg(ours.tag, { tradeId: trade.id });
    return trade;
  }

  /** Ends a trade that has left the broker's lists with no closing deal, unless the deal may still come. */
  function giveUpOn(venue: Venue, trade: Trade, evidence: Evidence): boolean {
    // An order that is being cancelled is left to that request, which ends it and says so.
    const isCancelled = (leg: LegRecord) =>
      leg.tradeId === trade.id && leg.sent?.kind === 'cancel' && wasAcknowledged(leg);
    if (requests.unsettledLegs(venue.key).some(isCancelled)) return false;
    const since = missingSince.get(trade.id) ?? clock.now();
    missingSince.set(trade.id, since);
    if (venue.reader.historyMayLag && clock.now() - since < HISTORY_LAG_MS) return false;

    const neverFilled = trade.status === 'pending' && evidence.deals.length === 0;
    const closedAt = venue.feed.now();
    trades.update(
      trade,
      neverFilled ? { status: 'cancelled', closedAt } : { status: 'closed', closedAt, closeReason: 'other' },
    );
    inbox.post({
      category: 'trade',
      severity: neverFilled ? 'info' : 'warning',
      title: `${neverFilled ? 'Order expired or was cancelled' : 'Result unknown'}: ${tradeName(trade)}`,
      body: `${venue.account.name}. The broker no longer lists it, and has no closing deal for it.`,
    });
    return true;
  }

  return (venue: Venue, { state, newDeals, digits, firstSight }: Report): Reconciled =>
    changes.commit(() => {
      for (const deal of newDeals) deals.insert(venue, deal);
      const mentioned = [...newDeals, ...trades.activeIn(venue.key), ...state.positions, ...state.orders];
      const unexplained: Trade[] = [];
      const tags = newDeals.flatMap(({ tag }) => tag ?? []);

      for (const ticket of new Set(mentioned.flatMap((item) => item.ticket ?? []))) {
        const before = trades.withTicket(venue.key, ticket);
        const evidence = { ...holdingsOf(state, ticket), deals: deals.ofTicket(venue.key, ticket) };
        const facts = factsFrom(evidence);
        if (!facts && before && ACTIVE.includes(before.status) && !giveUpOn(venue, before, evidence)) {
          unexplained.push(before);
          continue;
        }
        if (before) missingSince.delete(before.id);
        if (!facts) continue;
        const trade = before ? trades.update(before, facts) : adopt(venue, ticket, evidence, facts, digits);
        const tag = (evidence.position ?? evidence.order)?.tag;
        if (!before && tag) tags.push(tag);
        const news = trade && newsOf(before, trade, evidence.deals, venue.account.name);
        if (news && venue.mode === 'live' && !firstSight) inbox.post(news);
      }
      return { unexplained, tags };
    });
}
