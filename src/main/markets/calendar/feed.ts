import { UTC } from '#engine/zones';
import { type Actor, SYSTEM } from '#shared/actor';
import { MAX_CALENDAR_CHARS } from '#shared/catalogue/news';
import { charsetOf, decodeText } from '#shared/decode';
import { AppError, messageOf } from '#shared/errors';
import { type EpochMs, HOUR_MS, MINUTE_MS, SECOND_MS } from '#shared/units';
import { storedValue } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import { backoffMs } from '../../platform/runtime/backoff';
import { repeat } from '../../platform/runtime/clock';
import type { CalendarStore } from './calendar';
import { readExport } from './read-export';

const FEED_URL = 'https://nfs.faireconomy.media/ff_calendar_thisweek.json';
const TIMEOUT_MS = 20 * SECOND_MS;
const MIN_GAP_MS = 5 * MINUTE_MS;
const RETRIES = { firstMs: MIN_GAP_MS, longestMs: 2 * HOUR_MS };
const REFRESH_MS = 4 * HOUR_MS;
/** The feed turns to a new week at an hour of its own choosing. */
const AWAITING_WEEK_MS = 30 * MINUTE_MS;

/** Stored, so that restarting the app never asks the feed more often. */
interface FeedState {
  enabled: boolean;
  askedAt: EpochMs;
  notBefore: EpochMs;
  fetchedAt: EpochMs | null;
  failures: number;
  error: string | null;
}

const NEVER_ASKED: FeedState = { enabled: true, askedAt: 0, notBefore: 0, fetchedAt: null, failures: 0, error: null };

export type CalendarFeed = ReturnType<typeof startCalendarFeed>;

export function startCalendarFeed(
  { db, clock, changes, env }: Uses<'db' | 'clock' | 'changes' | 'env'>,
  { calendar, store }: CalendarStore,
) {
  const state = storedValue(db, 'calendar-feed', NEVER_ASKED);
  const update = (patch: Partial<FeedState>) => state.set({ ...state.get(), ...patch });
  const offline = env.COUNTERSIGN_OFFLINE === '1';
  const closing = new AbortController();

  async function download(): Promise<string> {
    const signal = AbortSignal.any([closing.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await fetch(env.COUNTERSIGN_CALENDAR_URL ?? FEED_URL, {
      signal,
      headers: { 'user-agent': 'Countersign' },
    });
    const waitMs = Number(response.headers.get('retry-after')) * SECOND_MS;
    if (waitMs > MIN_GAP_MS) update({ notBefore: clock.now() + Math.min(waitMs, REFRESH_MS) });
    const text = decodeText(await response.bytes(), { charset: charsetOf(response.headers.get('content-type')) });
    if (!response.ok) throw new Error(`it answered with HTTP ${response.status}`);
    if (text.length > MAX_CALENDAR_CHARS) throw new Error('its answer is far larger than a week of events');
    return text;
  }

  async function ask(actor: Actor): Promise<void> {
    update({ askedAt: clock.now(), notBefore: clock.now() + MIN_GAP_MS });
    try {
      const events = readExport(await download(), UTC);
      changes.commit(() => {
        store(events, actor, 'fetched');
        update({ fetchedAt: clock.now(), failures: 0, error: null });
      });
    } catch (failure) {
      if (closing.signal.aborted) return;
      const { failures } = state.get();
      const error = `The calendar feed could not be read: ${messageOf((failure as Error).cause ?? failure)}`;
      changes.commit(() => {
        update({ failures: failures + 1, error });
        if (failures === 0) changes.record(actor, 'calendar.fetch_failed', 'calendar', { error });
      });
    }
  }

  async function askIfDue(): Promise<void> {
    const { enabled, askedAt, notBefore, failures } = state.get();
    const usualMs = calendar.covers(clock.now()) ? REFRESH_MS : AWAITING_WEEK_MS;
    const pauseMs = failures > 0 ? backoffMs(failures, RETRIES) : usualMs;
    if (enabled && clock.now() >= Math.max(notBefore, askedAt + pauseMs)) await ask(SYSTEM);
  }

  const timers = offline ? [] : [clock.after(0, () => void askIfDue()), repeat(clock, MINUTE_MS, askIfDue)];

  return {
    offline,
    state: state.get,
    async refresh(actor: Actor): Promise<void> {
      if (offline) throw new AppError('conflict', 'COUNTERSIGN_OFFLINE is set, so nothing is fetched. Import a file.');
      const minutes = Math.ceil((state.get().notBefore - clock.now()) / MINUTE_MS);
      if (minutes > 0) {
        throw new AppError('rate_limited', `The feed blocks those who ask often. Try again in ${minutes} min.`);
      }
      await ask(actor);
    },
    setEnabled: (enabled: boolean, actor: Actor): void =>
      changes.commit(() => {
        update({ enabled });
        changes.record(actor, 'calendar.feed_switched', 'calendar', { enabled });
      }),
    close(): void {
      for (const cancel of timers) cancel();
      closing.abort();
    },
  };
}
