import { isStale } from '#engine/market';
import { SERVER_REQUESTS } from '#shared/risk-presets';
import { type EpochMs, HOUR_MS } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import { storedValuesByKey } from '../../../platform/db/stored-value';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import type { LimitStore } from '../../risk/limits';
import { venueName } from '../../risk/recorder';
import { createRequestsToday } from '../../risk/server-requests';
import type { TradeStore } from '../ledger/trade-store';

/** A step is tried this often at its usual pace, whatever the count. */
const FREE_ATTEMPTS = 5;
const LONGEST_PAUSE_MS = HOUR_MS;

const written = (count: number) => count.toLocaleString('en');
const RULE = `FTMO forbids more than ${written(SERVER_REQUESTS.limit)} a day, and other firms have rules like it.`;
const NOTICES = [
  {
    from: SERVER_REQUESTS.warnFrom,
    severity: 'critical',
    body: `${RULE} The app refuses nothing on this count, so stop whatever is sending them.`,
  },
  {
    from: SERVER_REQUESTS.slowFrom,
    severity: 'warning',
    body:
      `${RULE} Until the trading day ends, stops trail less often, and steps that keep failing are tried less often. ` +
      'Your own exits, and the first attempts of a protection, go at once.',
  },
] as const;

/** The failed attempts at one step. */
export interface Attempts {
  count: number;
  lastAt: EpochMs;
  /** Whether its market was closed at the last one. That is only looked at while the venue is slowed. */
  shut: boolean;
}

interface Needs extends Uses<'db' | 'changes' | 'clock'> {
  limits: LimitStore;
  trades: TradeStore;
  inbox: Inbox;
}

export type Pace = ReturnType<typeof createPace>;

/** Spaces out what the app repeats by itself, once an account has sent many requests in a day. It refuses nothing. */
export function createPace(needs: Needs) {
  const { db, changes, clock, trades, inbox } = needs;
  const todayOn = createRequestsToday(needs);
  const lastTold = storedValuesByKey<{ resetsAt: EpochMs; from: number } | null>(db, null);

  /** What is left of the day's budget is shared evenly among the open trades and the hours to come. */
  function isTooSoon(venue: Venue, lastAt: EpochMs): boolean {
    const today = todayOn(venue);
    if (!today?.slowed) return false;
    const turnsEach =
      Math.max(0, SERVER_REQUESTS.budget - today.count) / Math.max(1, trades.activeIn(venue.key).length);
    return clock.now() - lastAt < Math.min(LONGEST_PAUSE_MS, (today.resetsAt - lastAt) / turnsEach);
  }

  async function isShut({ feed }: Venue, symbols: string[]): Promise<boolean> {
    const quotes = await Promise.all([...new Set(symbols)].map((symbol) => feed.quote(symbol).catch(() => null)));
    return quotes.every((quote) => quote !== null && isStale(quote, feed.now()));
  }

  return {
    isTooSoon,

    /** Adds a failed attempt. A market that has opened since the one before starts the count afresh. */
    async failed(venue: Venue, symbols: string[], earlier: Attempts | undefined): Promise<Attempts> {
      const shut = Boolean(todayOn(venue)?.slowed) && (await isShut(venue, symbols));
      return { count: earlier && (shut || !earlier.shut) ? earlier.count + 1 : 1, lastAt: clock.now(), shut };
    },

    /** Whether a retry must wait. What a person asked for waits only for a closed market, where it could not work. */
    async holdsBack(venue: Venue, symbols: string[], attempts: Attempts, isPersons = false): Promise<boolean> {
      if (attempts.count < FREE_ATTEMPTS || !isTooSoon(venue, attempts.lastAt)) return false;
      return (await isShut(venue, symbols)) || !(attempts.shut || isPersons);
    },

    /** Gives each notice once a day. */
    tell(venue: Venue): void {
      const today = todayOn(venue);
      const notice = today?.slowed && NOTICES.find(({ from }) => today.count >= from);
      if (!notice) return;
      const { from, severity, body } = notice;
      const told = lastTold(`server-requests-told:${venue.key}`);
      const before = told.get();
      if (before?.resetsAt === today.resetsAt && before.from >= from) return;
      const title = `${venueName(venue)} has sent ${written(today.count)} requests to its server today`;
      changes.commit(() => {
        inbox.post({ category: 'risk', severity, title, body });
        told.set({ resetsAt: today.resetsAt, from });
      });
    },
  };
}
