import { at, sliceBars } from '#engine/bars';
import type { IndicatorDefinition } from '#engine/indicators/definition';
import { INDICATORS, roundValue } from '#engine/indicators/registry';
import type { HandlersFor } from '#shared/catalogue';
import type { chartOperations } from '#shared/catalogue/charts';
import type { IndicatorView, indicatorOperations } from '#shared/catalogue/indicators';
import { AppError } from '#shared/errors';
import { nearNames } from '#shared/near-names';
import { toIso } from '#shared/units';
import { WHOLE_LIST } from '../../platform/db/paging';
import { marketSourceOf, type Venue, type Venues } from '../accounts/venues';
import { lastIsUnfinished } from './candle-handlers';
import type { ChartImage, ImageLevel } from './chart-image/chart-image';
import { readForIndicators } from './studied-bars';

const MAX_FOUND = 10;

const indicatorView = ({
  name,
  title,
  description,
  category,
  params,
  ...more
}: IndicatorDefinition): IndicatorView => ({
  name,
  title,
  description,
  category,
  params,
  source: more.source ?? null,
  outputs: Object.keys(more.outputs),
});

function relevance({ name, aliases = [], title, description, category }: IndicatorDefinition, word: string): number {
  const names = [name, ...aliases];
  if (names.includes(word)) return 10;
  if (word.length < 3) return 0;
  if (title.toLowerCase().includes(word)) return 4;
  if (`${description} ${category}`.toLowerCase().includes(word)) return 2;
  return word.length > 5 && nearNames(word, names).length > 0 ? 1 : 0;
}

async function tradeLevels({ reader }: Venue, symbol: string): Promise<ImageLevel[]> {
  const { positions, orders } = await reader.state();
  return [...positions, ...orders]
    .filter((held) => held.symbol === symbol)
    .flatMap((held): ImageLevel[] => [
      {
        price: held.price,
        label: `${held.side}${'type' in held ? ` ${held.type}` : ''} ${held.volume}`,
        tone: 'accent',
      },
      ...(held.stopLoss ? [{ price: held.stopLoss, label: 'stop', tone: 'down' as const }] : []),
      ...(held.takeProfit ? [{ price: held.takeProfit, label: 'target', tone: 'up' as const }] : []),
    ]);
}

export function indicatorHandlers(
  venues: Venues,
  chartImage: ChartImage,
): HandlersFor<Omit<typeof indicatorOperations, keyof typeof chartOperations>> {
  async function read(venue: Venue, wanted: Parameters<typeof readForIndicators>[1]) {
    const found = await readForIndicators(venue.feed, wanted);
    const { symbol, timeframe, bars, zone, lookback, count } = found;
    const { length } = bars.time;
    if (length === 0) throw new AppError('not_found', `${symbol} has no ${timeframe} bars by ${wanted.to ?? 'now'}.`);
    const shortfall = `Only ${length} bars exist of the ${count + lookback} wanted with warm-up, so early values may be missing or unsettled.`;
    const about = {
      ...marketSourceOf(venue),
      symbol,
      timeframe,
      last_is_unfinished: lastIsUnfinished(bars, timeframe, zone, venue.feed.now()),
      notes: length < count + lookback ? [shortfall] : [],
    };
    return { ...found, about };
  }

  return {
    list_indicators: ({ category }) => ({
      indicators: INDICATORS.filter((each) => !category || each.category === category).map(indicatorView),
      ...WHOLE_LIST,
    }),

    search_indicators({ query }) {
      const words = query.toLowerCase().match(/\w+/g) ?? [];
      const found = INDICATORS.map((each) => ({
        each,
        score: words.reduce((sum, word) => sum + relevance(each, word), 0),
      }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score);
      const whole = found.length > 0 && found.length <= MAX_FOUND;
      return {
        indicators: found.slice(0, MAX_FOUND).map(({ each }) => indicatorView(each)),
        next_cursor: null,
        notes: whole ? [] : [`${found.length} match. Call list_indicators for all ${INDICATORS.length}.`],
      };
    },

    async compute_indicator({ indicator: name, params, source, ...input }) {
      const wanted = { ...input, indicators: [{ name, params, source }] };
      const { about, bars, zone, digits, start, indicators } = await read(venues.get(input.account_id), wanted);
      const lines = indicators.flatMap((indicator) =>
        Object.values(indicator.compute(bars, zone)).map((column) => ({ indicator, column })),
      );
      return {
        ...about,
        indicator: indicators.map(({ label }) => label).join(),
        columns: ['time', ...indicators.flatMap(({ outputs }) => outputs)],
        rows: Array.from(bars.time.subarray(start), (time, row) => [
          toIso(time),
          ...lines.map(({ indicator, column }) => roundValue(indicator, at(column, start + row), digits)),
        ]),
      };
    },

    async render_chart(input) {
      const venue = venues.get(input.account_id, input.mode);
      const { about, ...found } = await read(venue, input);
      const own = input.levels.map((level): ImageLevel => ({ ...level, tone: 'warn' }));
      // Today's trades would mislead on a chart of the past.
      const levels = [...own, ...(input.to ? [] : await tradeLevels(venue, found.symbol))];
      const { time, high, low, close } = sliceBars(found.bars, found.start);
      return {
        ...about,
        bars: time.length,
        from: toIso(at(time, 0)),
        last_bar: toIso(at(time, time.length - 1)),
        high: Math.max(...high),
        low: Math.min(...low),
        close: at(close, close.length - 1),
        images: [await chartImage({ ...found, feed: about.feed, levels, unfinished: about.last_is_unfinished })],
      };
    },
  };
}
