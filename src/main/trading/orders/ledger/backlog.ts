import type { Deal } from '#engine/holdings';
import type { EpochMs } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import { storedValuesByKey } from '../../../platform/db/stored-value';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import { inTurns } from '../../../platform/runtime/in-turns';
import type { RequestStore } from '../requests/store';
import type { Reconciler, Report } from './reconcile';
import type { TradeStore } from './trade-store';

/** The latest deals are always news, however many came before them. */
const LATEST_DEALS = 100;
const TRADES_PER_TURN = 75;

interface Needs extends Uses<'db'> {
  trades: TradeStore;
  requests: RequestStore;
  inbox: Inbox;
  reconciler: Reconciler;
}

export type Backlog = ReturnType<typeof createBacklog>;

/**
 * A new account, or one that was traded while the app was off, can bring thousands of deals. Those that concern nothing
 * open and no order of ours are filed a slice at a time, so that the other accounts stay protected meanwhile.
 */
export function createBacklog({ db, trades, requests, inbox, reconciler }: Needs) {
  const stored = storedValuesByKey<EpochMs | null>(db, null);
  const startOf = ({ key, feed }: Venue) => stored(`backlog:${key}:${feed.era()}`);
  const tradeOf = ({ ticket, id }: Deal) => ticket ?? `deal ${id}`;

  /** The deals of each trade that is over, and a deposit or a charge by itself. */
  function bygoneIn(venue: Venue, { state, newDeals }: Report): Deal[][] {
    const held = new Set(
      [...trades.activeIn(venue.key), ...state.positions, ...state.orders].map(({ ticket }) => ticket),
    );
    const isCurrent = ({ ticket, order, tag }: Deal, index: number) =>
      index >= newDeals.length - LATEST_DEALS ||
      held.has(ticket ?? '') ||
      held.has(order ?? '') ||
      (tag !== null && requests.legTagged(tag) !== undefined);
    const byTrade = Map.groupBy(newDeals, tradeOf);
    for (const deal of newDeals.filter(isCurrent)) byTrade.delete(tradeOf(deal));
    return [...byTrade.values()];
  }

  return {
    /** Where a backlog began that a crash cut short. Deals after that may be missing among the stored ones. */
    unfinishedSince: (venue: Venue): EpochMs | null => startOf(venue).get(),

    /** Whether there are so many new deals that they are worth filing apart. */
    isLong: ({ newDeals }: Report): boolean => newDeals.length > 2 * LATEST_DEALS,

    /** Gives the deals that are left. Call `finish` once they are reconciled. */
    async file(venue: Venue, report: Report, since: EpochMs): Promise<Deal[]> {
      const bygone = bygoneIn(venue, report);
      startOf(venue).set(since);
      await inTurns(bygone, TRADES_PER_TURN, (some) => reconciler.fileBygone(venue, some.flat(), report.digits));
      const count = bygone.filter(([deal]) => deal?.ticket).length;
      if (count > 0 && since > 0) {
        inbox.post({
          category: 'trade',
          severity: 'info',
          title: `Trades made outside Countersign: ${count} more are in the Journal`,
          body: `${venue.account.name}. They came all at once, so only the latest have a message of their own.`,
        });
      }
      const filed = new Set(bygone.flat());
      return report.newDeals.filter((deal) => !filed.has(deal));
    },

    finish: (venue: Venue): void => startOf(venue).set(null),
  };
}
