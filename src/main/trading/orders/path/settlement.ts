import type { Deal } from '#engine/holdings';
import { type Actor, SYSTEM } from '#shared/actor';
import { reason } from '#shared/denials';
import type { Venue } from '../../../markets/accounts/venues';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import type { Allocation } from '../ledger/allocation';
import type { DealStore } from '../ledger/deal-store';
import type { Sight } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import type { TradeStore } from '../ledger/trade-store';
import type { RequestStore } from '../requests/store';
import { type LegRecord, wasAcknowledged } from '../requests/tables';
import { type Finding, findingOf, unfilled } from './findings';
import type { Outcomes } from './outcome';
import { findingOfStop } from './strategy-stop';

export const NOT_EXECUTED: Finding = { status: 'failed', reasons: [reason('not_executed')] };

interface Needs extends Uses<'changes'> {
  requests: RequestStore;
  trades: TradeStore;
  deals: DealStore;
  allocation: Allocation;
  outcomes: Outcomes;
  inbox: Inbox;
}

export type Settlement = ReturnType<typeof createSettlement>;

/** Gives each exit, and each leg whose reply was lost, the outcome that the broker shows. It never sends anything. */
export function createSettlement({ changes, requests, trades, deals, allocation, outcomes, inbox }: Needs) {
  function offsetsBy({ ledger, ticket, mergedInto }: Trade): Deal[] {
    const ofHost = mergedInto === null ? [] : deals.ofTicket(ledger, trades.get(mergedInto).ticket);
    return ofHost.filter(({ kind, order }) => kind === 'out' && order === ticket);
  }

  function evidenceFor(record: LegRecord, sight: Sight, onTradersWord = false): Finding | null {
    const { sent, tradeId } = record;
    if (sent?.kind === 'stop_strategy') return findingOfStop(sent, sight);
    if (!sent || tradeId === null) return null;
    const trade = trades.get(tradeId);
    // Lists that never showed an order are too old to show whether some of it filled before it was cancelled.
    const vouchedFor = onTradersWord || (wasAcknowledged(record) && (sent.kind !== 'cancel' || trade.confirmed));
    const legs = requests.legsOfTrade(tradeId);
    const place = legs.findIndex(({ tag }) => tag === record.tag);
    const others = { later: legs.slice(0, place), earlier: legs.slice(place + 1) };
    const booked = { deals: deals.ofTicket(trade.ledger, trade.ticket), offsets: offsetsBy(trade) };
    const flattens = requests.get(record.requestId).action === 'flatten';
    return findingOf({ record, sent, sight, trade, vouchedFor, flattens, ...booked, ...others });
  }

  /** While a request is still being sent, the dispatcher concludes it. */
  function settle(record: LegRecord, finding: Finding, venue: Venue, actor: Actor = SYSTEM): void {
    changes.commit(() => {
      requests.amendLeg(record.tag, finding);
      if (!wasAcknowledged(record)) requests.amend(record.requestId, { reconciled: true });
      if (finding.status === 'done') allocation.startRules(record, venue.feed.now());
      const cancelled = finding.status === 'done' && record.sent?.kind === 'cancel' && record.tradeId;
      const trade = cancelled ? trades.get(cancelled) : null;
      if (trade?.status === 'pending' && trade.mergedInto !== null) allocation.merge(trade, venue.feed.now());
      else if (trade?.status === 'pending') trades.update(trade, { status: 'cancelled', closedAt: venue.feed.now() });
      if (requests.get(record.requestId).status !== 'sending') outcomes.conclude(record.requestId, actor);
    });
  }

  /** A leg that was taken for not carried out, and now has a fill or an order at the broker. */
  function correct(record: LegRecord, venue: Venue, sight: Sight): void {
    inbox.post({
      category: 'trade',
      severity: 'critical',
      title: `Carried out after all: ${requests.get(record.requestId).summary}`,
      body: `${venue.account.name}. It was recorded as not carried out, but the broker now shows it. Check the open trades.`,
    });
    settle(record, evidenceFor(record, sight) ?? { status: 'unknown', reasons: [reason('reply_lost')] }, venue);
  }

  return {
    evidenceFor,
    settle,

    /** `tags` are those on what the broker has just shown for the first time. */
    fromEvidence(venue: Venue, sight: Sight, tags: readonly string[]): void {
      for (const record of requests.unsettledLegs(venue.key)) {
        if (record.status !== 'unknown') continue;
        const mayStillShow = venue.reader.historyMayLag || wasAcknowledged(record);
        const finding = evidenceFor(record, sight) ?? unfilled(record, sight) ?? (mayStillShow ? null : NOT_EXECUTED);
        if (finding) settle(record, finding, venue);
      }
      for (const tag of new Set(tags)) {
        const record = requests.legTagged(tag);
        if (record?.ledger === venue.key && record.status === 'failed' && record.filledVolume === null)
          correct(record, venue, sight);
      }
    },
  };
}
