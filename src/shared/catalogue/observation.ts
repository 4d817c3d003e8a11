import { z } from 'zod';
import { accountId, candle, id, marketSource, notes, quote, symbol, timeframe } from './fields';
import { image } from './indicators';
import { newsOperations } from './news';
import { family } from './operation';
import { riskStatusSchema } from './risk';
import { tradeSchema } from './trades';

const operation = family('Data packages');

const series = {
  timeframe,
  /** Rows of [open time, open, high, low, close, volume], oldest first. */
  candles: z.array(candle),
  last_is_unfinished: z.boolean(),
  /** Since the last candle closed; 0 while it is forming. */
  age_seconds: z.number(),
};

export const marketObservationSchema = z.object({
  symbol: z.string(),
  digits: z.number(),
  as_of: z.string(),
  quote: quote.extend({ age_seconds: z.number() }),
  timeframes: z.array(
    z.object({
      ...series,
      /** Each line's latest values, oldest first. The last belongs to the last candle; null is not warmed up. */
      indicators: z.record(z.string(), z.array(z.number().nullable())),
    }),
  ),
  references: z.array(z.object({ symbol: z.string(), ...series })),
  news: z.array(newsOperations.get_upcoming_events.output.shape.events.element).optional(),
  images: z.array(image.extend({ timeframe })).optional(),
  notes,
});

const tradeRow = tradeSchema.omit({
  account_id: true,
  feed: true,
  money: true,
  currency: true,
  request_id: true,
  digits: true,
  commission: true,
  swap: true,
});

const observationSchema = z.object({
  ...marketSource,
  ...marketObservationSchema.shape,
  account: z
    .object({
      mode: tradeSchema.shape.mode,
      currency: z.string(),
      balance: z.number(),
      equity: z.number(),
      free_margin: z.number(),
      open_trades: z.array(tradeRow),
    })
    .optional(),
  risk: riskStatusSchema.optional(),
  recent_trades: z.array(tradeRow).optional(),
});

export type MarketObservation = z.infer<typeof marketObservationSchema>;
export type Observation = z.infer<typeof observationSchema>;
export type ObservedTrade = z.infer<typeof tradeRow>;

export const observationOperations = {
  execute_data_package: operation({
    description:
      'Gathers what a data package lists: the quote, candles and indicators on several timeframes, the account, ' +
      'risk headroom, news and recent trades. Call it before each decision. Give session_id, or else symbol.',
    access: 'read',
    core: true,
    input: {
      session_id: id.optional().describe('From list_sessions'),
      symbol: symbol.optional().describe('The session’s if omitted'),
      data_package_id: id.optional().describe('The session’s, or the default one, if omitted'),
      account_id: id.optional().describe('Without a session'),
      closed_bars_only: z.boolean().default(false),
    },
    output: observationSchema.shape,
  }),
  preview_data_package: operation({
    description: 'Gathers a data package that need not be saved, and estimates its size in tokens.',
    access: 'person',
    input: { content: z.record(z.string(), z.unknown()), symbol, account_id: accountId },
    output: { observation: observationSchema, bytes: z.number(), tokens: z.number() },
  }),
};
