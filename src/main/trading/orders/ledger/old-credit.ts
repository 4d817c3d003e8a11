import { and, eq, inArray, isNull } from 'drizzle-orm';
import { DAY_MS, type EpochMs, SECOND_MS } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import { storedValuesByKey } from '../../../platform/db/stored-value';
import type { Uses } from '../../../platform/events/foundation';
import { backoffMs } from '../../../platform/runtime/backoff';
import type { Rulebook } from '../../risk/rulebook';
import { deals } from './tables';

const RETRIES = { firstMs: 5 * SECOND_MS };

interface Needs extends Uses<'db' | 'changes' | 'clock'> {
  rulebook: Pick<Rulebook, 'memories'>;
  /** Runs when stored deals have changed their kind. */
  recount(venue: Venue): void;
}

/**
 * Format 1 stored a broker's credit as a deposit, and counted it in the day's marks. Only the broker can tell the two
 * apart, so each stored deal that is no trade is held against its history once. One that it does not list is asked for
 * again at doubling intervals, since a terminal loads its history late.
 */
export function createCreditRepair({ db, changes, clock, rulebook, recount }: Needs) {
  const stored = storedValuesByKey<string[] | null>(db, null);
  const attempts = new Map<string, { count: number; nextAt: EpochMs }>();
  const running = new Map<string, Promise<void>>();

  const uncheckedOf = (venue: Venue) => stored(`unchecked_deals:${venue.key}`);
  const noTradeIn = (venue: Venue) => and(eq(deals.ledger, venue.key), isNull(deals.ticket));

  const storedIds = (venue: Venue) =>
    db
      .select({ id: deals.id })
      .from(deals)
      .where(noTradeIn(venue))
      .all()
      .map(({ id }) => id);

  async function repair(venue: Venue): Promise<void> {
    const earlier = uncheckedOf(venue).get();
    const unchecked = earlier ?? storedIds(venue);
    const { credit } = await venue.reader.state();
    const listed = unchecked.length > 0 ? (await venue.reader.deals(0)).filter(({ ticket }) => ticket === null) : [];
    const credits = listed.filter(({ kind }) => kind === 'credit');
    const listedIds = new Set(listed.map(({ id }) => id));

    changes.commit(() => {
      const ids = credits.map(({ id }) => id);
      db.update(deals)
        .set({ kind: 'credit' })
        .where(and(noTradeIn(venue), inArray(deals.id, ids)))
        .run();
      uncheckedOf(venue).set(unchecked.filter((id) => !listedIds.has(id)));
      if (earlier === null && (credit || credits.some(({ time }) => venue.feed.now() - time < DAY_MS))) {
        const memory = rulebook.memories.of(venue);
        memory.set({ ...memory.get(), marks: null });
      }
    });
    if (credits.length > 0) recount(venue);
    const count = (attempts.get(venue.key)?.count ?? 0) + 1;
    attempts.set(venue.key, { count, nextAt: clock.now() + backoffMs(count, RETRIES) });
  }

  return async (venue: Venue): Promise<void> => {
    if (venue.mode !== 'live' || venue.account.broker !== 'mt5') return;
    if (uncheckedOf(venue).get()?.length === 0 || clock.now() < (attempts.get(venue.key)?.nextAt ?? 0)) return;
    const work = running.get(venue.key) ?? repair(venue).finally(() => running.delete(venue.key));
    running.set(venue.key, work);
    await work;
  };
}
