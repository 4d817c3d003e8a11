import { latestBars, rowsOf } from '#engine/bars';
import { pointOf, type Quote } from '#engine/market';
import { barEnd, barStart } from '#engine/resample';
import { snapPrice } from '#engine/steps';
import { AppError, hasCode } from '#shared/errors';
import { TIMEFRAMES } from '#shared/timeframes';
import { type EpochMs, fromIso, MINUTE_MS, toIso } from '#shared/units';
import type { Feed } from '../../markets/brokers/broker';

/** An agent passes back the time at which it gathered its data, and that is not yet the past. */
const STILL_NOW_MS = 10 * MINUTE_MS;

/** A market at one instant. Whatever is written for it is given this feed and no other. */
export interface Moment {
  feed: Feed;
  asOf: EpochMs;
  /** The real world has moved on since, so the web would give away what came next. */
  backdated: boolean;
  /** No time was named, and this is no replay. */
  isLive: boolean;
}

/** The feed as it stood at `asOf`: only bars that had closed, and a quote made from the last of them. */
function cutAt(feed: Feed, asOf: EpochMs): Feed {
  const bars: Feed['bars'] = (symbol, timeframe, query) =>
    feed.bars(symbol, timeframe, { ...query, to: Math.min(query.to, barStart(asOf, timeframe, feed.zone(symbol))) });

  async function quote(symbol: string): Promise<Quote> {
    const spec = await feed.contract(symbol);
    for (const timeframe of TIMEFRAMES) {
      const [bar] = await bars(symbol, timeframe, latestBars(1)).then(rowsOf, (error) => {
        if (hasCode(error, 'not_found')) return [];
        throw error;
      });
      if (!bar) continue;
      const ask = snapPrice(bar.close + bar.spread * pointOf(spec), spec);
      return { bid: bar.close, ask, time: barEnd(bar.time, timeframe, feed.zone(symbol)) };
    }
    throw new AppError('not_found', `${symbol} has no bar that had closed by ${toIso(asOf)}.`);
  }

  return {
    ...feed,
    now: () => asOf,
    bars,
    quote,
    moves: (symbol, after, until) => feed.moves(symbol, after, Math.min(until, asOf)),
  };
}

export function momentOf(feed: Feed, as_of?: string): Moment {
  const now = feed.now();
  const asOf = as_of === undefined ? now : fromIso(as_of);
  if (asOf > now)
    throw new AppError('invalid_input', `as_of must not be later than the market’s time, ${toIso(now)}.`, {
      field: 'as_of',
      plain: `That is later than the market’s time, ${toIso(now)}.`,
    });
  const isReplay = feed.kind() === 'replay';
  return {
    feed: cutAt(feed, asOf),
    asOf,
    backdated: isReplay || now - asOf > STILL_NOW_MS,
    isLive: !isReplay && as_of === undefined,
  };
}
