import { z } from 'zod';
import { sessionFields, testFields } from './backtests';
import { cycleRow, transcript } from './cycles';
import { id, listed, notes, paging, timeframe } from './fields';
import { family } from './operation';

const operation = family('Backtests');

const scope = {
  session_id: sessionFields.session_id,
  max_cycles: sessionFields.max_cycles,
  from: testFields.from,
  to: testFields.to,
  source: testFields.source,
  timeframe: timeframe.optional().describe('It may wake at each such close; its data package’s finest if omitted'),
};

const backtestId = id.describe('From list_backtests');
const oneCycle = { backtest_id: backtestId, cycle_id: id.describe('From list_backtest_cycles') };
const range = z.object({ least: z.number(), most: z.number() });

export const sessionBacktestOperations = {
  estimate_session_backtest: operation({
    description: 'Estimates the cycles and the model cost of run_backtest for a session. It calls no model.',
    access: 'read',
    input: scope,
    output: {
      model: z.string(),
      tokens_per_cycle: z.number(),
      cycles: range,
      cost_usd: range.nullable(),
      notes,
    },
  }),
  list_backtest_cycles: operation({
    description: 'The cycles of a session’s backtest, oldest first: what the model decided, why, and what came of it.',
    access: 'read',
    input: { backtest_id: backtestId, ...paging },
    output: { cycles: z.array(cycleRow), ...listed },
  }),
  get_backtest_cycle: operation({
    description: 'One cycle of a session’s backtest, with its prompt and answer.',
    access: 'read',
    openWorld: true,
    input: { ...oneCycle, offset: z.int().min(0).max(1e8).default(0).describe('Where to go on in a long transcript') },
    output: { cycle: cycleRow, transcript: z.string().nullable(), notes },
  }),
  get_backtest_transcript: operation({
    description: 'Gets the whole of what a backtest’s cycle sent to the model, and the answer.',
    access: 'person',
    input: oneCycle,
    output: { transcript: z.object(transcript) },
  }),
};
