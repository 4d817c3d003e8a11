import { latestBars, sliceBars, toCandles } from '../../engine/bars';
import { barEnd } from '../../engine/resample';
import type { DataPackageContent, MarketObservation } from '../../shared/catalogue/data-packages';
import { AppError } from '../../shared/errors';
import type { Timeframe } from '../../shared/timeframes';
import { SECOND_MS, toIso } from '../../shared/units';
import type { Feed } from '../brokers/broker';
import { resolveSymbol } from '../brokers/symbols';
import { lastIsUnfinished } from '../market/candle-handlers';
import { quoteView } from '../market/symbol-handlers';

export type MarketFeed = Feed;
export type MarketPackage = Pick<DataPackageContent, 'timeframes' | 'reference_symbols'>;

const secondsSince = (time: number, now: number): number => Math.max(0, Math.round((now - time) / SECOND_MS));

/** The market part of a data package. It needs a feed and nothing else, so it also runs on history. */
export async function observeMarket(
  feed: MarketFeed,
  wantedSymbol: string,
  wanted: MarketPackage,
  { closedBarsOnly = false } = {},
): Promise<MarketObservation> {
  const notes: string[] = [];

  async function readSeries(symbol: string, timeframe: Timeframe, count: number) {
    // Taken first: a bar that closes while it is being read must still count as unfinished.
    const now = feed.now();
    const zone = feed.zone(symbol);
    const read = await feed.bars(symbol, timeframe, latestBars(count + 1));
    const forming = lastIsUnfinished(read, timeframe, zone, now);
    const bars = sliceBars(forming && closedBarsOnly ? sliceBars(read, 0, -1) : read, -count);
    const lastOpen = bars.time.at(-1);
    if (lastOpen === undefined) throw new AppError('not_found', 'It has no bars yet.');
    if (bars.time.length < count) notes.push(`${symbol} ${timeframe} has only ${bars.time.length} of ${count} bars.`);
    return {
      timeframe,
      candles: toCandles(bars),
      last_is_unfinished: forming && !closedBarsOnly,
      age_seconds: secondsSince(barEnd(lastOpen, timeframe, zone), now),
    };
  }

  /** What the feed lacks is left out with a note. Any other failure, such as being offline, fails the whole. */
  async function ifOffered<T>(what: string, read: () => Promise<T>): Promise<T[]> {
    try {
      return [await read()];
    } catch (error) {
      if (!(error instanceof AppError && ['not_found', 'unknown_symbol'].includes(error.code))) throw error;
      notes.push(`${what} is left out. ${error.message}`);
      return [];
    }
  }

  const symbol = await resolveSymbol(feed, wantedSymbol);
  const [{ digits }, quote] = await Promise.all([feed.contract(symbol), feed.quote(symbol)]);
  const timeframes = await Promise.all(
    wanted.timeframes.map(({ timeframe, bars }) => ifOffered(timeframe, () => readSeries(symbol, timeframe, bars))),
  );
  const references = await Promise.all(
    wanted.reference_symbols.map((reference) =>
      ifOffered(`${reference.symbol} ${reference.timeframe}`, async () => {
        const other = await resolveSymbol(feed, reference.symbol);
        return { symbol: other, ...(await readSeries(other, reference.timeframe, reference.bars)) };
      }),
    ),
  );
  return {
    symbol,
    digits,
    as_of: toIso(feed.now()),
    quote: { ...quoteView(quote), age_seconds: secondsSince(quote.time, feed.now()) },
    timeframes: timeframes.flat(),
    references: references.flat(),
    notes,
  };
}
