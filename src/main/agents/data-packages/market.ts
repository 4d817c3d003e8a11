import { resolveIndicator } from '#engine/indicators/registry';
import type { SymbolSpec } from '#engine/market';
import { affects } from '#engine/risk/blackout';
import type { DataPackageContent } from '#shared/catalogue/data-packages';
import type { MarketObservation } from '#shared/catalogue/observation';
import { hasCode } from '#shared/errors';
import { type EpochMs, HOUR_MS, toIso } from '#shared/units';
import type { Feed } from '../../markets/brokers/broker';
import { resolveSymbol } from '../../markets/brokers/symbols';
import { type Calendar, eventView } from '../../markets/calendar/calendar';
import type { ChartImage } from '../../markets/prices/chart-image/chart-image';
import { quoteView } from '../../markets/prices/symbol-handlers';
import { indicatorValues, readSeries, type Series, secondsSince, seriesView, shortfallOf } from './series';

const NEWS_BEFORE_MS = HOUR_MS;
const NEWS_AHEAD_MS = 24 * HOUR_MS;
const MAX_EVENTS = 30;

type Frame = DataPackageContent['timeframes'][number];
type Wanted = Pick<Frame, 'timeframe' | 'bars'> & Partial<Pick<Frame, 'indicators'>>;

export type ObserveMarket = ReturnType<typeof createMarketObserver>;

/** What the feed lacks is left out with a note. Any other failure, such as being offline, fails the whole. */
async function ifOffered(what: string, read: () => Promise<Series>): Promise<{ found: Series[]; notes: string[] }> {
  try {
    const series = await read();
    return { found: [series], notes: shortfallOf(series) };
  } catch (error) {
    if (!hasCode(error, 'not_found', 'unknown_symbol')) throw error;
    return { found: [], notes: [`${what} is left out. ${error.message}`] };
  }
}

function newsFor(calendar: Calendar, spec: SymbolSpec, now: EpochMs) {
  const [from, to] = [now - NEWS_BEFORE_MS, now + NEWS_AHEAD_MS];
  const events = calendar.between(from, to, now).filter((event) => event.impact !== 'low' && affects(event, spec));
  const notes = [];
  if (!calendar.coversRange(from, to)) notes.push('The calendar does not cover this time, so news may be missing.');
  if (events.length > MAX_EVENTS) notes.push(`news holds ${MAX_EVENTS} of ${events.length}. Call get_upcoming_events.`);
  return { events: events.slice(0, MAX_EVENTS).map(eventView), notes };
}

/** The market part of a data package. It reads no account, so it runs on any feed, a feed of history too. */
export const createMarketObserver =
  ({ calendar, chartImage }: { calendar: Calendar; chartImage: ChartImage }) =>
  async (
    feed: Feed,
    wantedSymbol: string,
    wanted: Pick<DataPackageContent, 'timeframes' | 'indicator_values' | 'reference_symbols' | 'include_news'>,
    { closedBarsOnly = false } = {},
  ): Promise<MarketObservation> => {
    const symbol = await resolveSymbol(feed, wantedSymbol);
    const [contract, quote] = await Promise.all([feed.contract(symbol), feed.quote(symbol)]);
    const { digits } = contract;
    const read = async (name: string, { timeframe, bars, indicators = [] }: Wanted) =>
      readSeries(feed, {
        symbol: name === symbol ? name : await resolveSymbol(feed, name),
        timeframe,
        count: bars,
        indicators: indicators.map(resolveIndicator),
        closedBarsOnly,
      });
    const own = await Promise.all(
      wanted.timeframes.map((frame) => ifOffered(frame.timeframe, () => read(symbol, frame))),
    );
    const others = await Promise.all(
      wanted.reference_symbols.map((other) =>
        ifOffered(`${other.symbol} ${other.timeframe}`, () => read(other.symbol, other)),
      ),
    );
    const now = feed.now();
    const news = wanted.include_news ? newsFor(calendar, contract, now) : undefined;
    const frames = own.flatMap(({ found }) => found);
    const drawn = own.filter((_, index) => wanted.timeframes[index]?.chart_image).flatMap(({ found }) => found);
    const draw = async (series: Series) => ({
      timeframe: series.timeframe,
      ...(await chartImage({ ...series, digits, feed: feed.kind() })),
    });

    return {
      symbol,
      digits,
      as_of: toIso(now),
      quote: { ...quoteView(quote), age_seconds: secondsSince(quote.time, now) },
      timeframes: frames.map((series) => ({
        ...seriesView(series),
        indicators: indicatorValues(series, wanted.indicator_values, digits),
      })),
      references: others
        .flatMap(({ found }) => found)
        .map((series) => ({ symbol: series.symbol, ...seriesView(series) })),
      ...(news && { news: news.events }),
      ...(drawn.length > 0 && { images: await Promise.all(drawn.map(draw)) }),
      notes: [...own, ...others, news].flatMap((part) => part?.notes ?? []),
    };
  };
