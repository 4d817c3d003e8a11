import { type Breach, lineBreach } from '#engine/risk/breaches';
import { LINES } from '#engine/risk/lines';
import { breachSetsOf } from '#engine/risk/occasions';
import { SYSTEM } from '#shared/actor';
import { counted } from '#shared/format';
import type { Venue } from '../../markets/accounts/venues';
import { DONE, readRetcode } from '../../markets/brokers/mt5/retcodes';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Trading } from '../orders/orders';
import type { Agreement } from '../protections/agreements';
import type { Guard } from '../protections/guard';
import type { Sweep } from '../protections/sweeper';
import type { Rulebook } from '../risk/rulebook';
import type { Deed } from './reports';
import { storyOf, wasDone } from './story';
import { revisionOf } from './terms';

export interface DebriefNeeds extends Uses<'changes'> {
  trading: Pick<Trading, 'trades'>;
  guard: Guard;
  rulebook: Rulebook;
  inbox: Inbox;
}

type Of<Kind> = Extract<Deed, { kind: Kind }>;

/** Books what the guard did as the account's own protections, and tells the trader. The ledger must be fresh. */
export function createDebrief({ changes, trading: { trades }, guard, rulebook, inbox }: DebriefNeeds) {
  /** A cancelled order leaves no deal, so the ledger would otherwise wait minutes for one. */
  function bookCancellation(venue: Venue, { ticket, time }: { ticket: string; time: number }): void {
    const trade = trades.withTicket(venue.key, ticket);
    if (trade?.status === 'pending') trades.update(trade, { status: 'cancelled', closedAt: time });
  }

  function bookReset(venue: Venue, { dayStart, openingFloat, time }: Of<'reset'>): void {
    const memory = rulebook.memories.of(venue);
    const { marks } = memory.get();
    if (marks && (marks.dayStart > dayStart || (marks.dayStart === dayStart && marks.openingFloat !== null))) return;
    const mark = { pnl: openingFloat, time };
    const day = marks?.dayStart === dayStart ? marks : { dayStart, high: mark, low: mark };
    memory.set({ ...memory.get(), marks: { ...day, openingFloat } });
  }

  /** It blocks entries for the rest of its period, even if equity has recovered. */
  function bookBreach(venue: Venue, breach: Breach): void {
    const memory = rulebook.memories.of(venue);
    const { breaches } = memory.get();
    if (breaches.some(({ code, until }) => code === breach.code && until === breach.until)) return;
    changes.record(SYSTEM, 'risk.breach', venue.account.id, {
      mode: 'live',
      rule: breach.code,
      message: breach.message,
    });
    memory.set({ ...memory.get(), breaches: [...breaches, breach] });
  }

  function sweepOf(venue: Venue, { tickets, closes }: Of<'breach' | 'curfew'>, why: string): Sweep {
    const left = trades.activeIn(venue.key).filter(({ ticket }) => tickets.includes(ticket));
    return { why, targets: left.map(({ id }) => ({ tradeId: id, closes })), lasts: true, met: left.length === 0 };
  }

  /** It gives the number of trades that the app is left to end. What was found under other terms binds nothing now. */
  function takeOver(venue: Venue, agreement: Agreement, deeds: Deed[]): number {
    const breaches: Breach[] = [];
    const sweeps: Record<string, Sweep> = {};
    for (const deed of deeds) {
      if (!('revision' in deed) || deed.revision !== revisionOf(agreement)) continue;
      if (deed.kind === 'curfew') {
        sweeps[`curfew:${deed.from}`] = sweepOf(venue, deed, 'The time to flatten came while Countersign was away.');
        continue;
      }
      const set = breachSetsOf(agreement)[deed.set];
      const found = (buffer: number) =>
        set ? lineBreach(deed, set, { ...deed, currency: venue.account.currency }, buffer) : [];
      for (const breach of found(0)) bookBreach(venue, breach);
      for (const breach of found(agreement.protections.buffer_percent)) {
        breaches.push(breach);
        sweeps[`${breach.code}:${breach.at}`] = sweepOf(venue, deed, breach.message);
      }
    }
    guard.adopt(venue, agreement, breaches, sweeps);
    return new Set(Object.values(sweeps).flatMap(({ targets }) => targets.map(({ tradeId }) => tradeId))).size;
  }

  /** A close that the broker answered late, or only accepted, was done if the guard's deal has ended the trade. */
  function asTheLedgerShows(venue: Venue, deed: Deed, later: Deed[]): Deed {
    if (deed.kind !== 'close' || !['placed', 'unknown'].includes(readRetcode(deed.retcode).verdict)) return deed;
    const wasLast = !later.some((other) => other.kind === 'close' && other.ticket === deed.ticket);
    const isClosed = trades.withTicket(venue.key, deed.ticket)?.closeReason === 'protection';
    return wasLast && isClosed ? { ...deed, retcode: DONE } : deed;
  }

  return (venue: Venue, recorded: Deed[]): void => {
    const { account } = venue;
    const deeds = recorded.map((deed, index) => asTheLedgerShows(venue, deed, recorded.slice(index + 1)));
    const done = deeds.flatMap((deed) => ('retcode' in deed && wasDone(deed) ? deed : []));
    for (const deed of done) if (deed.kind === 'cancel') bookCancellation(venue, deed);
    for (const deed of deeds) if (deed.kind === 'reset') bookReset(venue, deed);
    const agreement = guard.agreementOf(venue);
    const left = agreement ? takeOver(venue, agreement, deeds) : 0;

    const story = storyOf(deeds, account.currency);
    if (story.length === 0) return;
    const count = (kind: Deed['kind']) => new Set(done.flatMap((deed) => (deed.kind === kind ? deed.ticket : []))).size;
    const details = { why: story[0], closed: count('close'), cancelled: count('cancel'), by: 'guard' };
    if (done.length > 0) changes.record(SYSTEM, 'protections.acted', account.id, details);
    const isLoss = deeds.some((deed) => deed.kind === 'breach' && LINES[deed.code].kind === 'loss');
    const rest =
      left > 0 ? [`Countersign has taken over the ${counted(left, 'trade')} that it did not see ended.`] : [];
    inbox.post({
      category: 'risk',
      severity: isLoss || left > 0 ? 'critical' : 'warning',
      title: `${account.name}: ${done.length > 0 ? 'the guard acted' : 'what the guard saw'} while Countersign was away`,
      body: [...story, ...rest].join(' '),
    });
  };
}
