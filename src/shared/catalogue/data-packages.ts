import { z } from 'zod';
import { indicatorSpec } from '../indicator-spec';
import { MAX_CHART_INDICATORS } from './charts';
import { id, listed, name, paging, symbol, timeframe } from './fields';
import { editsOf, itemFields, prose } from './library-items';
import { family } from './operation';

const operation = family('Data packages');

export const DEFAULT_DATA_PACKAGE_ID = 'default';
export const PACKAGE_LIMITS = {
  timeframes: 6,
  bars: 500,
  indicators: MAX_CHART_INDICATORS,
  indicatorValues: 50,
  references: 6,
};

const bars = z.int().min(1).max(PACKAGE_LIMITS.bars);

const frame = z.strictObject({
  timeframe,
  bars,
  indicators: z.array(indicatorSpec).max(PACKAGE_LIMITS.indicators).default([]),
  chart_image: z.boolean().default(false),
});
const reference = z.strictObject({ symbol, timeframe, bars });

export const dataPackageContent = z.strictObject({
  name,
  description: prose(500).default(''),
  timeframes: z.array(frame).min(1).max(PACKAGE_LIMITS.timeframes),
  indicator_values: z
    .int()
    .min(1)
    .max(PACKAGE_LIMITS.indicatorValues)
    .default(3)
    .describe('How many of each indicator’s latest values'),
  reference_symbols: z
    .array(reference)
    .max(PACKAGE_LIMITS.references)
    .default([])
    .describe('Other markets, for context'),
  include_account: z.boolean().default(true).describe('Balance, margin and open trades'),
  include_risk: z.boolean().default(true),
  include_recent_trades: z.boolean().default(true),
  include_news: z.boolean().default(true),
});

const dataPackageSchema = dataPackageContent.extend(itemFields);
export type DataPackageContent = z.infer<typeof dataPackageContent>;

const packageId = id.describe('From list_data_packages');
const one = { data_package: dataPackageSchema };
const edits = editsOf(operation, 'data_package', {
  id: packageId,
  fields: dataPackageContent.shape,
  saved: dataPackageSchema,
});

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
  create_data_package: edits.create(
    'Saves a new data package; update_session gives it to a session. A retry adds another.',
  ),
  update_data_package: edits.update(
    'Changes the given fields as a new revision, which the trader can undo; a list is replaced whole. It ends ' +
      'the mandate of any session that uses the package. Safe to retry.',
  ),
  delete_data_package: edits.trash(
    'Moves a data package to the trash, from which the trader can restore it. Safe to retry.',
  ),
};
