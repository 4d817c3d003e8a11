import { LRUCache } from 'lru-cache';
import { latestBars } from '#engine/bars';
import { isStale } from '#engine/market';
import { barStart } from '#engine/resample';
import { AppError } from '#shared/errors';
import { percentOf } from '#shared/money';
import type { EpochMs } from '#shared/units';
import type { Venue } from '../accounts/venues';
import { resolveSymbol } from '../brokers/symbols';

export function createWatchedQuotes() {
  // A watchlist is read again as prices move, and yesterday's close does not move.
  const closes = new LRUCache<string, number>({ max: 500 });

  async function previousClose({ key: ledger, feed }: Venue, symbol: string, time: EpochMs) {
    const dayStart = barStart(time, 'D1', feed.zone(symbol));
    const key = [ledger, feed.era(), symbol, dayStart].join();
    const close = closes.get(key) ?? (await feed.bars(symbol, 'D1', latestBars(1, dayStart))).close[0];
    closes.set(key, close);
    return close;
  }

  async function quoteOf(venue: Venue, wanted: string) {
    const { feed } = venue;
    try {
      const symbol = await resolveSymbol(feed, wanted);
      const [{ digits }, quote] = await Promise.all([feed.contract(symbol), feed.quote(symbol)]);
      const previous = await previousClose(venue, symbol, quote.time);
      return {
        symbol: wanted,
        digits,
        bid: quote.bid,
        change_percent: previous ? percentOf(quote.bid - previous, previous) : null,
        problem: isStale(quote, feed.now()) ? 'Its market may be closed.' : null,
      };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { symbol: wanted, digits: 0, bid: null, change_percent: null, problem: error.message };
    }
  }

  return async (venue: Venue, symbols: readonly string[]) => {
    const quotes = [];
    // One at a time, so that an order never queues at the terminal behind a whole watchlist.
    for (const symbol of symbols) quotes.push(await quoteOf(venue, symbol));
    return quotes;
  };
}
