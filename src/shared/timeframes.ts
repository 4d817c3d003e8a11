import { DAY_MS, HOUR_MS, MINUTE_MS } from './units';

/** A month's entry is its longest length; use `barStart` and `barEnd` for real boundaries. */
export const TIMEFRAME_MS = {
  M1: MINUTE_MS,
  M5: 5 * MINUTE_MS,
  M15: 15 * MINUTE_MS,
  M30: 30 * MINUTE_MS,
  H1: HOUR_MS,
  H4: 4 * HOUR_MS,
  D1: DAY_MS,
  W1: 7 * DAY_MS,
  MN1: 31 * DAY_MS,
} as const;

export type Timeframe = keyof typeof TIMEFRAME_MS;

/** Finest first. */
export const TIMEFRAMES = Object.keys(TIMEFRAME_MS) as [Timeframe, ...Timeframe[]];
