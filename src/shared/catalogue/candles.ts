import { z } from 'zod';
import { accountId, candle, marketSource, notes, symbol, time, timeframe } from './fields';
import { family } from './operation';

const operation = family('Candles and indicators');

/** About 55 KB of rows. */
export const MAX_CANDLES = 800;

const candles = {
  ...marketSource,
  symbol: z.string(),
  timeframe,
  digits: z.number(),
  candles: z.array(candle),
  last_is_unfinished: z.boolean(),
  notes,
};

export const candleOperations = {
  get_candles: operation({
    description:
      'Gets the latest bid candles, oldest first, as [open time, open, high, low, close, volume]. ' +
      'last_is_unfinished says whether the last one is still forming.',
    access: 'read',
    core: true,
    input: { symbol, timeframe, count: z.int().min(1).max(100_000).default(100), account_id: accountId },
    output: candles,
  }),
  get_candles_range: operation({
    description:
      'Gets the bid candles that open in a time range, oldest first, from the account’s feed or from imported ' +
      `history. One call returns at most ${MAX_CANDLES}; to continue, pass next_from as from.`,
    access: 'read',
    input: {
      symbol,
      timeframe,
      from: time.describe('ISO 8601, inclusive'),
      to: time.describe('ISO 8601, exclusive'),
      source: z.enum(['broker', 'history']).default('broker'),
      limit: z.int().min(1).max(100_000).default(150),
      account_id: accountId,
    },
    output: {
      ...candles,
      feed: z.enum([...marketSource.feed.options, 'history']),
      next_from: z.string().nullable(),
    },
  }),
};
