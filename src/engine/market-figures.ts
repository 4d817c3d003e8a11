import type { Trend } from '#shared/catalogue/market-scan';
import type { Price } from '#shared/units';
import { at, type Bars } from './bars';
import { correlationOf, meanOf } from './statistics/intervals';
import { dateIn, type Zone } from './zones';

const FAST_BARS = 20;
export const TREND_BARS = 50;
/** Sixty changes from one close to the next. */
export const CORRELATION_BARS = 61;
const FEWEST_CHANGES = 30;

/** Up when the price is over the fast average and that is over the slow one. Null when the closed bars are too few. */
export function trendOf(closed: Bars, price: Price): Trend | null {
  if (closed.close.length < TREND_BARS) return null;
  const averageOf = (count: number) => meanOf(closed.close.subarray(-count)) ?? 0;
  const [fast, slow] = [averageOf(FAST_BARS), averageOf(TREND_BARS)];
  if (price > fast && fast > slow) return 'up';
  return price < fast && fast < slow ? 'down' : 'mixed';
}

/** Oldest first. */
export const closesByDate = (days: Bars, zone: Zone): Map<string, Price> =>
  new Map(Array.from(days.time, (time, index) => [dateIn(zone, time), at(days.close, index)]));

/**
 * Pearson's correlation of daily returns. Only dates that both have count, so a weekend in one market or a holiday in
 * the other shifts nothing. Null when they share too few, or one never moved.
 */
export function dailyCorrelation(first: Map<string, Price>, second: Map<string, Price>): number | null {
  const dates = [...first.keys()].filter((date) => second.has(date));
  if (dates.length <= FEWEST_CHANGES) return null;
  function returnsOf(byDate: Map<string, Price>): Float64Array {
    const closes = Float64Array.from(dates, (date) => byDate.get(date) as Price);
    return closes.subarray(1).map((close, index) => close / at(closes, index) - 1);
  }
  const others = returnsOf(second);
  return correlationOf(Array.from(returnsOf(first), (own, index) => [own, at(others, index)]))?.r ?? null;
}
