import { type Bars, latestBars, NO_BARS } from '#engine/bars';
import { isStale } from '#engine/market';
import { barEnd, barStart } from '#engine/resample';
import type { Closed } from '#engine/strategy/live';
import { WARM_UP_BARS } from '#engine/strategy/runtime';
import { hasCode } from '#shared/errors';
import type { Timeframe } from '#shared/timeframes';
import { type EpochMs, SECOND_MS } from '#shared/units';
import type { Feed } from '../../markets/brokers/broker';

const MAX_CATCH_UP_BARS = 5000;
/** How long a strategy of several symbols waits for the last of their bars. */
const LATE_BAR_WAIT_MS = 10 * SECOND_MS;

export const unlessUnavailable = <T>(read: Promise<T>, otherwise: T): Promise<T> =>
  read.catch((error: unknown) => {
    if (hasCode(error, 'unavailable')) return otherwise;
    throw error;
  });

export type BarFeed = Awaited<ReturnType<typeof followBars>>['bars'];

/** Reads a deployment's warm-up as of `started`, and from then on hands out each closed bar of its symbols once. */
export async function followBars(
  feed: Feed,
  symbols: readonly string[],
  frames: readonly [Timeframe, ...Timeframe[]],
  started = feed.now(),
) {
  const [timeframe] = frames;
  const isBasket = symbols.length > 1;
  /** The close of the last bar that was handed out, so that one which comes late is still asked for. */
  const fedUntil = new Map<string, EpochMs>();
  const closeOf = (symbol: string, now: EpochMs, frame = timeframe) => barStart(now, frame, feed.zone(symbol));
  const lastClose = (now: EpochMs) => Math.max(...symbols.map((symbol) => closeOf(symbol, now)));
  const endOf = (symbol: string, frame: Timeframe, bars: Bars | undefined) => {
    const last = bars?.time.at(-1);
    return last === undefined ? undefined : barEnd(last, frame, feed.zone(symbol));
  };

  async function read(symbol: string, limit: number, now: EpochMs): Promise<Closed[number]> {
    const closed: Closed[number] = {};
    for (const frame of frames) {
      const [from = 0, to] = [fedUntil.get(`${symbol} ${frame}`), closeOf(symbol, now, frame)];
      closed[frame] = to > from ? await feed.bars(symbol, frame, { ...latestBars(limit, to), from }) : NO_BARS;
    }
    return closed;
  }

  let lookedAt = 0;
  function handedOut(closed: Closed, now: EpochMs): void {
    lookedAt = lastClose(now);
    for (const [place, symbol] of symbols.entries()) {
      for (const frame of frames) {
        const end = endOf(symbol, frame, closed[place]?.[frame]);
        if (end !== undefined) fedUntil.set(`${symbol} ${frame}`, end);
      }
    }
  }

  /** A bar is final once the next has a tick. A symbol whose quote is stale is shut, and is not waited for. */
  async function isLate(symbol: string, closed: Closed[number] | undefined, now: EpochMs): Promise<boolean> {
    const close = closeOf(symbol, now);
    const quote = close > lookedAt ? await unlessUnavailable(feed.quote(symbol), null) : null;
    if (!quote || isStale(quote, now)) return false;
    return quote.time < close || endOf(symbol, timeframe, closed?.[timeframe]) !== close;
  }

  /** Null when there is nothing new yet. The bars are offered again until `accept` is called. */
  async function next(): Promise<{ closed: Closed; accept(): void } | null> {
    const now = feed.now();
    const close = lastClose(now);
    if (close <= lookedAt) return null;
    const closed: Closed = [];
    for (const symbol of symbols) {
      const reading = read(symbol, MAX_CATCH_UP_BARS, now);
      // Where one cannot be read the others still go, and its bars are asked for again with the next.
      closed.push(await (isBasket ? unlessUnavailable(reading, {}) : reading));
    }
    // With none of them read the broker is out of reach, which is no reason to pass over this close.
    if (closed.every((bars) => !bars[timeframe])) return null;
    if (isBasket && feed.kind() !== 'replay' && now - close < LATE_BAR_WAIT_MS) {
      const late = await Promise.all(symbols.map((symbol, place) => isLate(symbol, closed[place], now)));
      if (late.includes(true)) return null;
    }
    return { closed, accept: () => handedOut(closed, now) };
  }

  const warmUp: Closed = [];
  for (const symbol of symbols) warmUp.push(await read(symbol, WARM_UP_BARS, started));
  handedOut(warmUp, started);
  return { warmUp, warmUntil: lookedAt, bars: { next } };
}
