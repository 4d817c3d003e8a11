import { z } from 'zod';
import { accountId, candle, id, listed, marketSource, name, notes, paging, quote, symbol, timeframe } from './fields';
import { baseRevision, deleted, itemFields, patchOf, prose } from './library-items';
import { family } from './operation';
import { riskStatusSchema } from './risk';
import { tradeSchema } from './trades';

const operation = family('Data packages');

export const DEFAULT_DATA_PACKAGE_ID = 'default';
export const MAX_PACKAGE_BARS = 500;

const bars = z.int().min(1).max(MAX_PACKAGE_BARS);

const frame = z.strictObject({ timeframe, bars });
const reference = z.strictObject({ symbol, timeframe, bars });

export const dataPackageContent = z.strictObject({
  name,
  description: prose(500).default(''),
  timeframes: z.array(frame).min(1).max(6),
  reference_symbols: z.array(reference).max(6).default([]).describe('Other markets, for context'),
  include_account: z.boolean().default(true).describe('Balance, margin and open trades'),
  include_risk: z.boolean().default(true),
  include_recent_trades: z.boolean().default(true),
});

export const dataPackageSchema = dataPackageContent.extend(itemFields);
export type DataPackageContent = z.infer<typeof dataPackageContent>;
export type DataPackage = z.infer<typeof dataPackageSchema>;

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
  timeframes: z.array(z.object(series)),
  references: z.array(z.object({ symbol: z.string(), ...series })),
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

export const observationSchema = z.object({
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

const packageId = id.describe('From list_data_packages');
const one = { data_package: dataPackageSchema };

export const dataPackageOperations = {
  list_data_packages: operation({
    description: 'Lists the data packages, each of which says what execute_data_package gathers.',
    access: 'read',
    core: true,
    input: paging,
    output: {
      data_packages: z.array(
        z.object({
          id: z.string(),
          name: z.string(),
          description: z.string(),
          summary: z.string(),
          revision: z.number(),
        }),
      ),
      ...listed,
    },
  }),
  get_data_package: operation({
    description: 'Gets a data package’s definition. It gathers nothing.',
    access: 'read',
    input: { data_package_id: packageId },
    output: one,
  }),
  create_data_package: operation({
    description: 'Saves a new data package; update_session gives it to a session. A retry adds another.',
    access: 'write',
    input: dataPackageContent.shape,
    output: one,
  }),
  update_data_package: operation({
    description:
      'Changes the given fields as a new revision, which the trader can undo; a list is replaced whole. It ends ' +
      'the mandate of any session that uses the package. Safe to retry.',
    access: 'write',
    idempotent: true,
    destructive: true,
    input: { data_package_id: packageId, ...patchOf(dataPackageContent.shape), base_revision: baseRevision },
    output: one,
  }),
  delete_data_package: operation({
    description: 'Moves a data package to the trash, from which the trader can restore it. Safe to retry.',
    access: 'write',
    idempotent: true,
    destructive: true,
    input: { data_package_id: packageId },
    output: { data_package: deleted },
  }),
};

export const observationOperations = {
  execute_data_package: operation({
    description:
      'Gathers what a data package lists: the quote, candles and indicators on several timeframes, the account, ' +
      'risk headroom and recent trades. Call it before each decision. Give session_id, or else symbol.',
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
