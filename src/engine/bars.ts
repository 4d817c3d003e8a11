import type { Candle } from '#shared/catalogue/fields';
import { type EpochMs, toIso } from '#shared/units';

export const BAR_COLUMNS = ['time', 'open', 'high', 'low', 'close', 'volume', 'spread'] as const;
export type BarColumn = (typeof BAR_COLUMNS)[number];

/** Bid prices. `time` is the opening time in UTC, and `spread` is in points. */
export type Bar = Record<BarColumn, number>;

/** Bars as columns of equal length, oldest first. */
export type Bars = Record<BarColumn, Float64Array>;

export const mapColumns = (make: (column: BarColumn, index: number) => Float64Array): Bars =>
  Object.fromEntries(BAR_COLUMNS.map((column, index) => [column, make(column, index)])) as Bars;

export const allocateBars = (length: number): Bars => mapColumns(() => new Float64Array(length));

export const NO_BARS = allocateBars(0);

/** Reads a column at an index that the caller has already bounded. */
export const at = (column: Float64Array, index: number): number => column[index] as number;

export const barAt = (bars: Bars, index: number): Bar => ({
  time: at(bars.time, index),
  open: at(bars.open, index),
  high: at(bars.high, index),
  low: at(bars.low, index),
  close: at(bars.close, index),
  volume: at(bars.volume, index),
  spread: at(bars.spread, index),
});

export function setBar(bars: Bars, index: number, bar: Bar): void {
  bars.time[index] = bar.time;
  bars.open[index] = bar.open;
  bars.high[index] = bar.high;
  bars.low[index] = bar.low;
  bars.close[index] = bar.close;
  bars.volume[index] = bar.volume;
  bars.spread[index] = bar.spread;
}

export const barsOf = (rows: readonly Bar[]): Bars =>
  mapColumns((column) => Float64Array.from(rows, (row) => row[column]));

export const rowsOf = (bars: Bars): Bar[] => Array.from(bars.time, (_, index) => barAt(bars, index));

/** A view, not a copy. Negative indices count from the end. */
export const sliceBars = (bars: Bars, start: number, end?: number): Bars =>
  mapColumns((column) => bars[column].subarray(start, end));

export function concatBars(parts: readonly Bars[]): Bars {
  const joined = allocateBars(parts.reduce((length, part) => length + part.time.length, 0));
  let offset = 0;
  for (const part of parts) {
    for (const column of BAR_COLUMNS) joined[column].set(part[column], offset);
    offset += part.time.length;
  }
  return joined;
}

/** The index of the first bar that opens at or after `time`; the length when there is none. */
export function indexAtOrAfter(bars: Pick<Bars, 'time'>, time: EpochMs): number {
  let low = 0;
  let high = bars.time.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (at(bars.time, middle) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const barsBetween = (bars: Bars, from: EpochMs, to: EpochMs): Bars =>
  sliceBars(bars, indexAtOrAfter(bars, from), indexAtOrAfter(bars, to));

/** Joins two series in time order. Where both have a bar, the newer series wins. */
export function mergeBars(older: Bars, newer: Bars): Bars {
  const byTime = new Map([...rowsOf(older), ...rowsOf(newer)].map((bar) => [bar.time, bar]));
  return barsOf([...byTime.values()].sort((a, b) => a.time - b.time));
}

export const toCandles = (bars: Bars): Candle[] =>
  rowsOf(bars).map((bar) => [toIso(bar.time), bar.open, bar.high, bar.low, bar.close, bar.volume]);

/** Up to `limit` bars that open in [from, to): the earliest of them, or the latest. */
export interface BarQuery {
  from: EpochMs;
  to: EpochMs;
  limit: number;
  keep: 'first' | 'last';
}

export const latestBars = (limit: number, to: EpochMs = Number.MAX_SAFE_INTEGER): BarQuery => ({
  from: 0,
  to,
  limit,
  keep: 'last',
});

export function selectBars(bars: Bars, query: BarQuery): Bars {
  const inRange = barsBetween(bars, query.from, query.to);
  return query.keep === 'first' ? sliceBars(inRange, 0, query.limit) : sliceBars(inRange, -query.limit);
}
