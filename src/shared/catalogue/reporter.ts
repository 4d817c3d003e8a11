import { z } from 'zod';
import { accountId, check, listed, notes, paging, symbol, time, timeframe } from './fields';
import { eventSchema, IMPACTS } from './news';
import { family } from './operation';

const operation = family('The terminal’s reporter');

/** These go into a file, one to a line. */
const text = z
  .string()
  .max(250)
  .refine((value) => !/[\p{C}\u2028\u2029]/u.test(value), 'expected one line of plain text');

export const reporterOperations = {
  list_account_strategies: operation({
    description:
      'Lists the Expert Advisors on the charts of an account’s MetaTrader terminal. Needs the reporter there. ' +
      'For Countersign’s own strategies, call list_deployments.',
    access: 'read',
    input: { account_id: accountId },
    output: {
      account_id: z.string(),
      /** `ours` marks Countersign’s guard and reporter, by name. */
      experts: z.array(z.object({ name: z.string(), symbol: z.string(), timeframe: z.string(), ours: z.boolean() })),
      ...listed,
    },
  }),
  get_terminal_calendar: operation({
    description: 'Lists events from MetaTrader’s own economic calendar, with actual figures. Needs the reporter.',
    access: 'read',
    input: {
      from: time.optional().describe('The start of this week if omitted'),
      to: time.optional().describe('Exclusive; a week after from if omitted, and at most 31 days'),
      currencies: z.array(z.string().trim().length(3)).max(20).optional(),
      min_impact: z.enum(IMPACTS).optional(),
      account_id: accountId,
      limit: paging.limit.default(50),
      cursor: paging.cursor,
    },
    output: { account_id: z.string(), events: z.array(eventSchema), ...listed },
  }),
  list_custom_indicators: operation({
    description: 'Lists the compiled indicators that the trader has in an account’s MetaTrader terminal.',
    access: 'read',
    input: { account_id: accountId, ...paging },
    output: { indicators: z.array(z.object({ name: z.string() })), ...listed },
  }),
  compute_custom_indicator: operation({
    description:
      'Runs one of the trader’s MetaTrader indicators in their terminal. Rows are [bar time, ...buffers], oldest ' +
      'first, and the last bar may be unfinished. Null is an empty value. Needs the reporter.',
    access: 'read',
    input: {
      symbol,
      timeframe,
      indicator: text.describe('From list_custom_indicators'),
      inputs: z
        .array(z.union([z.number().min(-2e9).max(2e9), z.boolean(), text, z.strictObject({ double: z.number() })]))
        .max(60)
        .default([])
        .describe('In the indicator’s order; the rest keep their defaults. Give a whole double as {"double": 2}'),
      count: z.int().min(1).max(100).default(20),
      account_id: accountId,
    },
    output: {
      account_id: z.string(),
      symbol: z.string(),
      timeframe,
      indicator: z.string(),
      columns: z.array(z.string()),
      rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
      notes,
    },
  }),
  get_reporter: operation({
    description: 'Gets whether the reporter is installed and running in an account’s terminal.',
    access: 'person',
    input: { account_id: accountId },
    output: { running: z.boolean(), checks: z.array(check) },
  }),
  import_terminal_calendar: operation({
    description: 'Stores this week and the next from the terminal’s calendar, as importing a file of them would.',
    access: 'person',
    input: { account_id: accountId },
    output: { events: z.number(), weeks: z.number() },
  }),
};
