import { barEnd } from '#engine/resample';
import type { Zone } from '#engine/zones';
import type { AutopilotSettings, Decision } from '#shared/autopilot';
import type { Timeframe } from '#shared/timeframes';
import { type EpochMs, MINUTE_MS } from '#shared/units';

type Bounds = Pick<AutopilotSettings, 'min_wake_minutes' | 'max_wake_minutes'>;

/** When a session is next asked, on the market clock. A fill or a close comes before all of it. */
export interface Wake {
  at: EpochMs;
  /** Set when `at` is the close of a bar. */
  timeframe: Timeframe | null;
  /** A price level wakes it no earlier than this. */
  notBefore: EpochMs;
  above: number | null;
  below: number | null;
}

/** Counted from the whole minute, or a cycle that starts a second after one bar's close would miss the next. */
const minutesAfter = (now: EpochMs, minutes: number) => (Math.floor(now / MINUTE_MS) + Math.round(minutes)) * MINUTE_MS;

/** For a cycle that ended without a decision. */
export function soonestWake(now: EpochMs, { min_wake_minutes }: Bounds): Wake {
  const at = minutesAfter(now, min_wake_minutes);
  return { at, timeframe: null, notBefore: at, above: null, below: null };
}

/** Holds the model's wish within the session's bounds. A level that the bid has already passed is dropped. */
export function resolveWake(
  wish: Decision['wake'],
  bounds: Bounds,
  { now, bid, zone }: { now: EpochMs; bid: number; zone: Zone },
): Wake {
  const { notBefore } = soonestWake(now, bounds);
  const minutes = Math.min(wish.in_minutes ?? Number.POSITIVE_INFINITY, bounds.max_wake_minutes);
  const time = Math.max(notBefore, minutesAfter(now, minutes));
  const close = wish.at_bar_close ? barEnd(notBefore - 1, wish.at_bar_close, zone) : Number.POSITIVE_INFINITY;
  return {
    at: Math.min(time, close),
    timeframe: close <= time ? wish.at_bar_close : null,
    notBefore,
    above: wish.price_above !== null && wish.price_above > bid ? wish.price_above : null,
    below: wish.price_below !== null && wish.price_below < bid ? wish.price_below : null,
  };
}

/** Why the session is due, or null. `range` is the bid's since the last cycle. */
export function wakeCause(wake: Wake, now: EpochMs, range?: { high: number; low: number }): string | null {
  if (range && now >= wake.notBefore) {
    if (wake.above !== null && range.high >= wake.above) return `The price rose to ${wake.above}.`;
    if (wake.below !== null && range.low <= wake.below) return `The price fell to ${wake.below}.`;
  }
  if (now < wake.at) return null;
  return wake.timeframe ? `The ${wake.timeframe} bar closed.` : 'The time came to look again.';
}

/** Each trade's status, by its id. */
export type Holdings = Record<string, string>;

/** A fill or a close since the last cycle, or null. */
export function tradeCause(seen: Holdings, now: Holdings): string | null {
  const news = Object.entries(now).flatMap(([id, status]) => (seen[id] === status ? [] : status));
  if (news.includes('closed')) return 'A trade closed.';
  return news.includes('open') || news.includes('merged') ? 'An order filled.' : null;
}

export const FIRST_CAUSE = 'The session started.';
