import { z } from 'zod';
import { listed, notes, symbol, time, timeframe } from './fields';
import { family } from './operation';

const operation = family('History and replay');

const coverage = { symbol: z.string(), timeframe, bars: z.number(), from: z.string(), to: z.string() };

const replay = z.object({ market_time: z.string(), speed: z.number(), paused: z.boolean(), finished: z.boolean() });
const speed = z.number().min(1).max(100_000).describe('Market seconds per second');

export const historyOperations = {
  list_history: operation({
    description: 'Lists the imported price history: each symbol and timeframe with its first and last bar.',
    access: 'read',
    input: {},
    output: { history: z.array(z.object({ ...coverage, timezone: z.string() })), ...listed },
  }),
  import_history: operation({
    description: 'Imports a file of bars. Bars already stored for the same times are replaced.',
    access: 'person',
    input: {
      path: z.string().min(1).max(4096),
      symbol: symbol.regex(/^[\w.#!+&-]+$/, 'use letters, digits and . _ # ! + & - only'),
      timezone: z.string().max(60).optional().describe('The zone of the file’s times; UTC if omitted'),
    },
    output: { ...coverage, timezone: z.string(), notes },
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
