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
  /** What it was before a balance that no deal explained moved it. Late deals may yet bear that out. */
  former?: Money | undefined;
  /** The broker's balance when it was last borne out, and when that was. */
  shown?: Money | undefined;
  shownAt?: EpochMs | undefined;
  /** How much of its move is a fall in that balance. It is taken for a withdrawal, and may be a loss. */
  fall?: Money | undefined;
}

export interface Counted {
  tally: Tally;
  /** The latest deals, each with the tally's total before it. */
  recent: { time: EpochMs; totalBefore: Money }[];
}

/** The balance is still what it was before one of the latest deals. */
const areDealsAhead = (known: Origin, { recent }: Counted, { state }: Sight): boolean =>
  recent.some(({ time, totalBefore }) => time > known.since && known.balance + totalBefore === state.balance);

function isOutOfStep(known: Origin, counted: Counted, sight: Sight): boolean {
  const { state, unexplained } = sight;
  if ([known.balance, known.former].includes(state.balance - counted.tally.total())) return false;
  return areDealsAhead(known, counted, sight) || unexplained.length > 0 || !counted.tally.explains(state.positions);
}

const isFresh = (known: Origin | undefined, time: EpochMs): known is Origin =>
  known !== undefined && time - known.since < HISTORY_LAG_MS;

const fallIn = (known: Origin | undefined, time: EpochMs): Money => (isFresh(known, time) ? (known.fall ?? 0) : 0);

/** One reading of the broker's balance, with the deals counted by then. */
interface Reading extends Counted {
  shown: Money;
  time: EpochMs;
}

const originIn = ({ shown, tally }: Reading): Money => shown - tally.total();

function gainSince(since: EpochMs, { recent, tally }: Counted): Money {
  const first = recent.find(({ time }) => time > since);
  return first ? Math.max(0, tally.total() - first.totalBefore) : 0;
}

/**
 * Older deals that are listed late lower the origin too, but leave the broker's balance where it was. So a fall is
 * measured in that balance as well, where a new gain that is listed must not hide it.
 */
function fallAfter(known: Origin | undefined, reading: Reading): Money {
  if (known?.shown === undefined) return 0;
  const expected = known.shown + gainSince(known.shownAt ?? reading.time, reading);
  const move = Math.min(known.balance - originIn(reading), Math.max(0, expected - reading.shown));
  return Math.max(0, fallIn(known, reading.time) + move);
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

  function keep(venue: Venue, known: Origin | undefined, reading: Reading, until: EpochMs) {
    const { shown, time } = reading;
    const balance = originIn(reading);
    const { historyMayLag } = venue.reader;
    const holds = known?.balance === balance;
    const isNews = !holds || time >= known.until;
    const origin = {
      balance,
      former: (isFresh(known, time) ? known.former : undefined) ?? (holds ? undefined : known?.balance),
      since: holds ? known.since : time,
      until: isNews ? until : known.until,
      shown,
      shownAt: time,
      fall: historyMayLag ? fallAfter(known, reading) : 0,
    };
    origins.set(nameOf(venue), origin);
    if (historyMayLag && (isNews || shown !== known.shown)) savedFor(venue).set({ ...origin, era: venue.feed.era() });
    return origin;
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
      if (known && isOutOfStep(known, counted, sight)) {
        known.doubtedAt ??= time;
        const balance = known.balance + counted.tally.total();
        const ahead = areDealsAhead(known, counted, sight) ? Math.max(0, sight.state.balance - balance) : 0;
        const unshownLoss = ahead + fallIn(known, time);
        if (time - known.doubtedAt < HISTORY_LAG_MS) return { ...historyFrom(balance), unshownLoss };
      }
      const history = historyFrom(sight.state.balance);
      const { fall } = keep(venue, known, { ...counted, shown: sight.state.balance, time }, history.dayEnd);
      return fall > 0 ? { ...history, unshownLoss: fall } : history;
    },

    forget(venue: Venue): void {
      origins.delete(nameOf(venue));
      savedFor(venue).set(null);
    },
  };
}
