import type { History } from '#engine/risk/snapshot';
import type { Tally } from '#engine/risk/tally';
import type { EpochMs, Money } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import { HISTORY_LAG_MS } from '../../../markets/brokers/broker';
import type { Db } from '../../../platform/db/database';
import { storedValuesByKey } from '../../../platform/db/stored-value';
import type { Sight } from './ledger';

/** What a ledger held before its first deal, as last worked out. */
interface Origin {
  balance: Money;
  since: EpochMs;
  /** The end of the day on which it was last borne out. After that, deals that are missing may be another day's. */
  until: EpochMs;
}

export interface Counted {
  tally: Tally;
  /** The latest deals, each with the tally's total before it. */
  recent: { time: EpochMs; totalBefore: Money }[];
}

function isOutOfStep(known: Origin, { tally, recent }: Counted, { state, unexplained }: Sight): boolean {
  if (known.balance + tally.total() === state.balance) return false;
  const dealsAreAhead = recent.some(
    ({ time, totalBefore }) => time > known.since && known.balance + totalBefore === state.balance,
  );
  return dealsAreAhead || unexplained.length > 0 || !tally.explains(state.positions);
}

/**
 * A close can reach the balance before its deal is listed, or after. Working back from that balance would move
 * the day's opening one, and show a loss or a peak that never was. So each ledger's origin is kept, across a
 * restart too, and stands in while the two are out of step.
 */
export function createOrigins(db: Db) {
  const stored = storedValuesByKey<(Origin & { era: string }) | null>(db, null);
  const origins = new Map<string, Origin & { doubtedAt?: EpochMs }>();
  const savedFor = (venue: Venue) => stored(`origin:${venue.key}`);
  const nameOf = (venue: Venue) => `${venue.key}:${venue.feed.era()}`;

  function originOf(venue: Venue, time: EpochMs) {
    const saved = origins.has(nameOf(venue)) ? null : savedFor(venue).get();
    if (saved?.era === venue.feed.era() && time < saved.until) origins.set(nameOf(venue), saved);
    return origins.get(nameOf(venue));
  }

  function keep(venue: Venue, known: Origin | undefined, balance: Money, time: EpochMs, until: EpochMs): void {
    const holds = known?.balance === balance;
    const isNews = !holds || time >= known.until;
    const origin = { balance, since: holds ? known.since : time, until: isNews ? until : known.until };
    origins.set(nameOf(venue), origin);
    if (isNews && venue.reader.historyMayLag) savedFor(venue).set({ ...origin, era: venue.feed.era() });
  }

  return {
    /** Gives `historyFrom` the balance that goes with the deals counted. */
    workBack(
      venue: Venue,
      counted: Counted,
      sight: Sight,
      time: EpochMs,
      historyFrom: (balance: Money) => History,
    ): History {
      const known = originOf(venue, time);
      const total = counted.tally.total();
      if (known && isOutOfStep(known, counted, sight)) {
        known.doubtedAt ??= time;
        if (time - known.doubtedAt < HISTORY_LAG_MS) return historyFrom(known.balance + total);
      }
      const history = historyFrom(sight.state.balance);
      keep(venue, known, sight.state.balance - total, time, history.dayEnd);
      return history;
    },

    forget(venue: Venue): void {
      origins.delete(nameOf(venue));
      savedFor(venue).set(null);
    },
  };
}
