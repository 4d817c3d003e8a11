import { z } from 'zod';
import { candle, id, marketSource, notes, quote, symbol, timeframe } from './fields';
import { family } from './operation';

const operation = family('Data packages');

export const DEFAULT_DATA_PACKAGE_ID = 'default';

export const dataPackageOperations = {
  execute_data_package: operation({
    description:
      'Gathers what a session’s data package lists: the quote, candles on several timeframes, the account, risk ' +
      'headroom and recent trades. Call it before each decision.',
    access: 'read',
    core: true,
    input: {
      session_id: id.describe('From list_sessions'),
      symbol: symbol.optional().describe('The session’s if omitted'),
    },
    output: {
      ...marketSource,
      symbol: z.string(),
      as_of: z.string(),
      quote: quote.extend({ age_seconds: z.number() }),
      timeframes: z.array(z.object({ timeframe, candles: z.array(candle), last_is_unfinished: z.boolean() })),
      risk: z.record(z.string(), z.unknown()).optional(),
      recent_trades: z.array(z.record(z.string(), z.unknown())).optional(),
      notes,
    },
  }),
};
