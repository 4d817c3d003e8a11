import { LRUCache } from 'lru-cache';
import { canResample } from '#engine/resample';
import type { Drawing, IdeaLevel } from '#shared/catalogue/drawings';
import type { TradeIdeaContent } from '#shared/catalogue/trade-ideas';
import { axisOf, briefly, closuresIn, priceOnLine } from '#shared/drawing-geometry';
import { nullIfRefused } from '#shared/errors';
import { toDecimals } from '#shared/format';
import { covers } from '#shared/futures/names';
import { TIMEFRAME_MS, type Timeframe } from '#shared/timeframes';
import type { FeedKind } from '#shared/trading';
import { DAY_MS, fromIso, midnightOf } from '#shared/units';
import type { Venue } from '../../markets/accounts/venues';
import { nearestTimeframe } from '../../markets/brokers/symbols';
import type { ImportedHistory } from '../../markets/prices/history';
import type { Drawings } from './drawings';

/** A line is measured in the finest of these that reaches back to its start within `MOST_BARS`. */
const MEASURES: Timeframe[] = ['M5', 'H1', 'D1'];
const MOST_BARS = 10_000;

const startOfLines = (drawings: readonly Drawing[]) =>
  Math.min(...drawings.flatMap(({ kind, points }) => (kind === 'line' ? fromIso(points[0]?.time ?? '') : [])));

interface Needs {
  drawings: Drawings;
  ideas: { list(): TradeIdeaContent[] };
  history: ImportedHistory;
}

export type Marks = ReturnType<typeof createMarks>;

/** What a chart shows beside prices and trades, with what it needs to place a line that starts before its first bar. */
export function createMarks(needs: Needs) {
  const { drawings, ideas, history } = needs;
  // Every change makes each open chart ask again.
  const known = new LRUCache<string, Float64Array>({ max: 20 });

  /** The opening times of a symbol's bars from a little before `start`. Null where they cannot be read. */
  async function timesSince({ account, feed }: Venue, kind: FeedKind, symbol: string, start: number) {
    const isOwn = kind === feed.kind();
    const stored = !isOwn && kind === 'replay' ? history.series().find((one) => one.symbol === symbol) : undefined;
    if (!isOwn && !stored) return null;
    const now = Math.min(feed.now(), stored?.last ?? Number.POSITIVE_INFINITY);
    const from = midnightOf(Math.min(start, now)) - 4 * DAY_MS;
    const fitting = MEASURES.find((measure) => (now - from) / TIMEFRAME_MS[measure] <= MOST_BARS) ?? 'D1';
    const key = [account.id, feed.era(), kind, symbol, from, Math.floor(now / TIMEFRAME_MS.M5)].join();
    const query = { from, to: now + 1, limit: MOST_BARS, keep: 'last' } as const;
    const read = async () =>
      stored
        ? history.view(symbol, canResample(stored.timeframe, fitting) ? fitting : stored.timeframe, query, now)
        : feed.bars(symbol, nearestTimeframe(feed, symbol, fitting), query);
    const times = known.get(key) ?? (await read().catch(nullIfRefused))?.time;
    if (!times?.length) return null;
    known.set(key, times);
    return times;
  }

  const ideaLevelsOn = (symbol: string): IdeaLevel[] =>
    ideas
      .list()
      .filter((idea) => idea.status === 'active' && covers(idea.symbol, symbol))
      .flatMap(({ name, entry_price: entry, stop_loss: stop, take_profit: target }) =>
        Object.entries({ entry, stop, target }).flatMap(([part, price]) =>
          price === null ? [] : { title: `Idea ${part}: ${briefly(name, 12)}`, price },
        ),
      );

  return {
    async on(venue: Venue, kind: FeedKind, symbol: string) {
      const start = startOfLines(drawings.on(kind, symbol));
      const times = Number.isFinite(start) ? await timesSince(venue, kind, symbol, start) : null;
      return {
        drawings: drawings.on(kind, symbol),
        closures: times ? closuresIn(times) : [],
        idea_levels: ideaLevelsOn(symbol),
      };
    },

    /** A drawing as an agent is told it. In a shut market a line stands where it did at the close. */
    async told(venue: Venue, drawing: Drawing) {
      if (drawing.kind !== 'line') return drawing;
      const { feed } = venue;
      // From its own start: an older line would make the measure coarser, and so move this one's price.
      const times = await timesSince(venue, feed.kind(), drawing.symbol, startOfLines([drawing]));
      const contract = await feed.contract(drawing.symbol).catch(nullIfRefused);
      if (!times || !contract) return { ...drawing, price_now: null };
      const axis = axisOf(times);
      const index = Math.min(axis.indexAt(feed.now()), times.length);
      return { ...drawing, price_now: toDecimals(priceOnLine(drawing, axis, index), contract.digits) };
    },
  };
}
