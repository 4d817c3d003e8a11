import { z } from 'zod';
import { candle, listed, notes, symbol, time, timeframe } from './fields';
import { family } from './operation';

const operation = family('History and replay');

const coverage = { symbol: z.string(), timeframe, bars: z.number(), from: z.string(), to: z.string() };

export const DATE_ORDERS = ['day_first', 'month_first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];
/** Which end of a bar its time marks. */
export const STAMPS = ['open', 'close'] as const;
export type Stamped = (typeof STAMPS)[number];

const historyFile = {
  path: z.string().min(1).max(4096),
  symbol: symbol.regex(/^[\w.#!+&-]+$/, 'use letters, digits and . _ # ! + & - only'),
  timezone: z.string().max(60).optional().describe('The zone of the file’s times'),
  date_order: z.enum(DATE_ORDERS).optional().describe('Needed where no date in the file shows it'),
  stamped: z.enum(STAMPS).optional().describe('Which end of a bar its time marks; from the format if omitted'),
};

const replay = z.object({ market_time: z.string(), speed: z.number(), paused: z.boolean(), finished: z.boolean() });
const speed = z.number().min(1).max(100_000).describe('Market seconds per second');

export const historyOperations = {
  list_history: operation({
    description: 'Lists the imported price history: each symbol and timeframe with its first and last bar.',
    access: 'read',
    input: {},
    output: { history: z.array(z.object({ ...coverage, timezone: z.string() })), ...listed },
  }),
  get_history_coverage: operation({
    description: 'Counts an imported series’ bars by month, and lists the runs of weekdays that have none.',
    access: 'person',
    input: { symbol, timeframe },
    output: {
      months: z.array(z.object({ month: z.string(), bars: z.number(), missing_weekdays: z.number() })),
      gaps: z.array(z.object({ from: z.string(), to: z.string(), weekdays: z.number() })),
      notes,
    },
  }),
  preview_import: operation({
    description: 'Shows how the start of a history file is understood, or asks whether day or month comes first.',
    access: 'person',
    input: { ...historyFile, symbol: historyFile.symbol.optional() },
    output: {
      bytes: z.number(),
      format: z.string(),
      content: z.enum(['bars', 'ticks']),
      columns: z.array(z.object({ name: z.string(), from: z.string() })),
      stamped: z.enum(STAMPS),
      suggested_symbol: z.string().nullable(),
      question: z.object({ date: z.string(), day_first: z.string(), month_first: z.string() }).nullable(),
      sample: z.object({ timeframe, timezone: z.string(), digits: z.number(), candles: z.array(candle) }).nullable(),
      notes,
    },
  }),
  start_import: operation({
    description: 'Imports a file of bars or ticks as a job. Bars already stored for the same times are replaced.',
    access: 'person',
    input: historyFile,
    output: { job_id: z.string() },
  }),
  import_history: operation({
    description: 'Does what start_import does, and waits for the result.',
    access: 'person',
    input: historyFile,
    output: { ...coverage, timezone: z.string(), notes },
  }),
  delete_history: operation({
    description: 'Deletes one imported series. It is refused during a replay.',
    access: 'person',
    input: { symbol, timeframe },
    output: {},
  }),
  get_replay: operation({
    description: 'Says whether the practice account is replaying imported history, and where it stands.',
    access: 'read',
    input: {},
    output: { replay: replay.nullable() },
  }),
  start_replay: operation({
    description: 'Switches the practice account to a replay of imported history. Nothing may be open on it.',
    access: 'person',
    input: { from: time, speed: speed.default(60), paused: z.boolean().default(false) },
    output: { replay },
  }),
  update_replay: operation({
    description: 'Pauses or resumes the replay, or changes its speed.',
    access: 'person',
    input: { speed: speed.optional(), paused: z.boolean().optional() },
    output: { replay },
  }),
  step_replay: operation({
    description: 'Moves the replay on by whole bars, waiting after each for everything that follows the market.',
    access: 'person',
    input: { bars: z.int().min(1).max(10_000).default(1) },
    output: { replay },
  }),
  stop_replay: operation({
    description: 'Returns the practice account to the simulated market. Nothing may be open on it.',
    access: 'person',
    input: {},
    output: {},
  }),
};
