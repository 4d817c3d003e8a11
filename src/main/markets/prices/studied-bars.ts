import { latestBars } from '#engine/bars';
import { resolveIndicator } from '#engine/indicators/registry';
import type { IndicatorSpec } from '#shared/indicator-spec';
import type { Timeframe } from '#shared/timeframes';
import { fromIso } from '#shared/units';
import type { Feed } from '../brokers/broker';
import { resolveSymbol } from '../brokers/symbols';

interface Wanted {
  symbol: string;
  timeframe: Timeframe;
  count: number;
  indicators: IndicatorSpec[];
  to?: string | undefined;
}

/** The last `count` bars, and before them as many as their indicators need. The wanted ones begin at `start`. */
export async function readForIndicators(feed: Feed, { timeframe, count, to, ...wanted }: Wanted) {
  const indicators = wanted.indicators.map(resolveIndicator);
  const symbol = await resolveSymbol(feed, wanted.symbol);
  const lookback = Math.max(0, ...indicators.map((indicator) => indicator.lookback(timeframe)));
  const query = latestBars(count + lookback, to === undefined ? undefined : fromIso(to));
  const [{ digits }, bars] = await Promise.all([feed.contract(symbol), feed.bars(symbol, timeframe, query)]);
  const start = Math.max(0, bars.time.length - count);
  return { symbol, timeframe, digits, zone: feed.zone(symbol), bars, count, start, indicators, lookback };
}
