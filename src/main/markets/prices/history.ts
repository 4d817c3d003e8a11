import { at, type BarQuery, type Bars, concatBars, NO_BARS, selectBars } from '#engine/bars';
import { barEnd, barStart, canResample, resample } from '#engine/resample';
import { zoneNamed } from '#engine/zones';
import { AppError } from '#shared/errors';
import { didYouMean } from '#shared/near-names';
import { TIMEFRAME_MS, type Timeframe } from '#shared/timeframes';
import { type EpochMs, HOUR_MS } from '#shared/units';
import type { Series } from '../brokers/practice/price-source';
import type { BarShelf } from './bar-store';

export type ImportedHistory = ReturnType<typeof createHistory>;

/** Imported bars, read in any timeframe through a view that ends at an instant. */
export function createHistory(shelf: BarShelf) {
  /** The series from which a timeframe can be built, finest first. */
  function sourcesOf(symbol: string, timeframe: Timeframe): [Series, ...Series[]] {
    const stored = shelf.series().filter((series) => series.symbol === symbol);
    if (stored.length === 0) {
      const names = [...new Set(shelf.series().map((series) => series.symbol))];
      throw new AppError(
        'unknown_symbol',
        `No history of "${symbol}" is imported.${didYouMean(symbol, names)} Call list_history for what is.`,
      );
    }
    const [finest, ...others] = stored.filter((series) => canResample(series.timeframe, timeframe));
    if (finest) return [finest, ...others];
    throw new AppError(
      'not_found',
      `${symbol}'s history is ${stored[0]?.timeframe}, from which ${timeframe} cannot be built. Ask for a higher timeframe.`,
    );
  }

  function view(symbol: string, timeframe: Timeframe, query: BarQuery, asOf: EpochMs): Bars {
    const sources = sourcesOf(symbol, timeframe);
    const zone = zoneNamed(sources[0].timezone);
    const from = barStart(query.from, timeframe, zone);
    const to = barEnd(Math.min(query.to - 1, asOf), timeframe, zone);

    // The coarsest series is the cheapest to read. Finer ones add what lies before it and the unfinished bar after.
    let bars = NO_BARS;
    let coveredUntil = from;
    for (const series of sources.toReversed()) {
      const closedBy = Math.min(to, barStart(asOf, series.timeframe, zone));
      const limit = (query.limit + 1) * Math.ceil((TIMEFRAME_MS[timeframe] + HOUR_MS) / TIMEFRAME_MS[series.timeframe]);
      const read = (start: EpochMs, end: EpochMs) =>
        shelf.read(series, { from: start, to: end, limit, keep: query.keep });
      const head = bars.time.length === 0 ? NO_BARS : read(from, at(bars.time, 0));
      const tail = read(coveredUntil, closedBy);
      bars = bars.time.length === 0 ? tail : concatBars([head, bars, tail]);
      if (tail.time.length > 0) coveredUntil = barEnd(at(tail.time, tail.time.length - 1), series.timeframe, zone);
    }
    return selectBars(sources[0].timeframe === timeframe ? bars : resample(bars, timeframe, zone), query);
  }

  return { ...shelf, sourcesOf, view };
}
