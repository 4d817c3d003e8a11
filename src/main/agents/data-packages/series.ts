import { latestBars, sliceBars, toCandles } from '#engine/bars';
import { type Indicator, roundValue } from '#engine/indicators/registry';
import { barEnd } from '#engine/resample';
import { AppError } from '#shared/errors';
import type { Timeframe } from '#shared/timeframes';
import { type EpochMs, SECOND_MS } from '#shared/units';
import type { Feed } from '../../markets/brokers/broker';
import { lastIsUnfinished } from '../../markets/prices/candle-handlers';

export type SeriesFeed = Pick<Feed, 'now' | 'zone' | 'bars'>;

interface Wanted {
  symbol: string;
  timeframe: Timeframe;
  count: number;
  indicators: Indicator[];
  closedBarsOnly: boolean;
}

export type Series = Awaited<ReturnType<typeof readSeries>>;

export const secondsSince = (time: EpochMs, now: EpochMs): number => Math.max(0, Math.round((now - time) / SECOND_MS));

/** The last `count` bars, and before them as many as their indicators need. */
export async function readSeries(feed: SeriesFeed, { closedBarsOnly, ...wanted }: Wanted) {
  const { symbol, timeframe, count, indicators } = wanted;
  const needed = count + Math.max(0, ...indicators.map((indicator) => indicator.lookback(timeframe)));
  // Taken first: a bar that closes while it is being read must still count as unfinished.
  const now = feed.now();
  const zone = feed.zone(symbol);
  const read = await feed.bars(symbol, timeframe, latestBars(needed + 1));
  const forming = lastIsUnfinished(read, timeframe, zone, now);
  const bars = sliceBars(forming && closedBarsOnly ? sliceBars(read, 0, -1) : read, -needed);
  const lastOpen = bars.time.at(-1);
  if (lastOpen === undefined) throw new AppError('not_found', `It has no ${forming ? 'closed ' : ''}bars yet.`);
  const ageSeconds = secondsSince(barEnd(lastOpen, timeframe, zone), now);
  return { ...wanted, bars, zone, needed, unfinished: forming && !closedBarsOnly, ageSeconds };
}

export const seriesView = ({ timeframe, bars, count, unfinished, ageSeconds }: Series) => ({
  timeframe,
  candles: toCandles(sliceBars(bars, -count)),
  last_is_unfinished: unfinished,
  age_seconds: ageSeconds,
});

/** The last `depth` values of each line, under a name such as `ema(50)` or `macd(12,26,9).signal`. */
export const indicatorValues = ({ bars, zone, count, indicators }: Series, depth: number, digits: number) =>
  Object.fromEntries(
    indicators.flatMap((indicator) =>
      Object.entries(indicator.compute(bars, zone)).map(([line, column]) => [
        line === 'value' ? indicator.label : `${indicator.label}.${line}`,
        Array.from(column.subarray(-Math.min(depth, count)), (value) => roundValue(indicator, value, digits)),
      ]),
    ),
  );

export function shortfallOf({ symbol, timeframe, bars, count, needed }: Series): string[] {
  const { length } = bars.time;
  if (length < count) return [`${symbol} ${timeframe} has only ${length} of the ${count} bars wanted.`];
  if (length === needed) return [];
  return [`${symbol} ${timeframe} has only ${length} of the ${needed} bars that its indicators need to settle.`];
}
