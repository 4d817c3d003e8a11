import { z } from 'zod';
import { curvePointSchema, groupSchema, performanceSchema } from '../performance';
import { PRESET_IDS } from '../risk-presets';
import { SIDES } from '../trading';
import { TICK_MODELS } from './drafts';
import { accountId, candle, id, listed, narrowing, notes, paging, symbol, time, timeframe } from './fields';
import { family } from './operation';
import { otherSymbols, params, paramValue, paramValues, revision, strategyId } from './strategies';
import { verdictSchema } from './verdict';

const operation = family('Backtests');

const FITNESSES = ['net_profit', 'profit_factor', 'sharpe', 'sortino', 'recovery'] as const;
export type Fitness = (typeof FITNESSES)[number];
const SWEEP_METHODS = ['grid', 'random', 'genetic'] as const;
export type SweepMethod = (typeof SWEEP_METHODS)[number];
const VALIDATIONS = ['holdout', 'walk_forward', 'none'] as const;
const BACKTEST_KINDS = ['single', 'sweep', 'session', 'tester', 'analyzer'] as const;
export const MAX_SWEEP_RUNS = 10_000;

const figure = z.number().nullable();
const period = { from: z.string(), to: z.string() };

const coverageSchema = z.object({
  source: z.enum(['history', 'simulated', 'broker']),
  ...period,
  bars: z.number(),
  warm_up_bars: z.number(),
  finer: z.object({ timeframe, ...period }).nullable(),
  gap_count: z.number(),
  longest_gaps: z.array(z.object({ ...period, weekday_hours: z.number() })),
  /** Only where a strategy's test paid less than a symbol's own spread and commission. Of a basket, it is the lowest. */
  costs_paid_percent: z.number().optional(),
});
export type Coverage = z.infer<typeof coverageSchema>;

const resultsSchema = z.object({
  performance: performanceSchema,
  commission: z.number(),
  swap: z.number(),
  ambiguous_exits: z.number(),
  skipped_orders: z.array(z.object({ code: z.string(), count: z.number(), example: z.string() })),
  monthly_returns: z.record(z.string(), z.number()),
  log: z.array(z.string()),
  /** Figures of MetaTrader's tester that its deals cannot give, in its report's own words. */
  reported: z.record(z.string(), z.string()).optional(),
});
export type Results = z.infer<typeof resultsSchema>;

const scoreSchema = z.object({
  trades: z.number(),
  net_profit: z.number(),
  profit_factor: figure,
  sharpe: figure,
  sortino: figure,
  recovery: figure,
  drawdown_percent: z.number(),
});
export type Score = z.infer<typeof scoreSchema>;

const sweepRun = z.object({
  params: paramValues,
  in_sample: scoreSchema.nullable(),
  out_of_sample: scoreSchema.nullable(),
});
export type SweepRun = z.infer<typeof sweepRun>;

const sweepSchema = z.object({
  method: z.enum(SWEEP_METHODS),
  fitness: z.enum(FITNESSES),
  swept: z.array(z.string()),
  runs: z.number(),
  /** One for a holdout, several for a walk-forward. `best` ranks the runs of the last. */
  folds: z.array(sweepRun.extend({ ...period, out_of_sample_to: z.string().nullable() })),
  best: z.array(sweepRun),
});
export type Sweep = z.infer<typeof sweepSchema>;

const backtestRow = z.object({
  id: z.string(),
  job_id: z.string(),
  kind: z.enum(BACKTEST_KINDS),
  state: z.enum(['running', 'done', 'failed', 'cancelled', 'interrupted']),
  name: z.string(),
  strategy_id: z.string().nullable(),
  session_id: z.string().nullable(),
  revision: z.number(),
  params: paramValues,
  symbol: z.string(),
  other_symbols: z.array(z.string()),
  timeframe,
  /** Null for a run in MetaTrader or NinjaTrader, which has an account of its own. */
  account_id: z.string().nullable(),
  currency: z.string(),
  score: scoreSchema.nullable(),
  created_at: z.string(),
});
export type BacktestRow = z.infer<typeof backtestRow>;

const testerSchema = z.object({ draft_id: z.string(), ...period, model: z.enum(TICK_MODELS), leverage: z.number() });
export type TesterSettings = z.infer<typeof testerSchema>;

const symbolSettings = z.object({
  spread_points: figure,
  slippage_points: z.number(),
  commission_per_lot: z.number(),
  digits: z.number(),
  /** Only for a future. */
  tick_size: z.number().optional(),
});
export type SymbolSettings = z.infer<typeof symbolSettings>;

const settingsSchema = symbolSettings.extend({
  balance: z.number(),
  costs: z.boolean(),
  apply_limits: z.boolean(),
  /** The symbols after the first. */
  basket: z.array(symbolSettings.extend({ symbol: z.string() })).optional(),
  tester: testerSchema.optional(),
  /** Of a run in NinjaTrader. One that was read from an export has no draft, and the revision 0. */
  analyzer: z.object({ draft_id: z.string().nullable(), ...period }).optional(),
});
export type TestSettings = z.infer<typeof settingsSchema>;

const backtestSchema = backtestRow.extend({
  error: z.string().nullable(),
  verdict: verdictSchema.nullable(),
  coverage: coverageSchema.nullable(),
  settings: settingsSchema,
  results: resultsSchema.nullable(),
  sweep: sweepSchema.nullable(),
  notes,
});
export type BacktestView = z.infer<typeof backtestSchema>;

const tradeSchema = z.object({
  number: z.number(),
  symbol: z.string(),
  side: z.enum(SIDES),
  volume: z.number(),
  opened_at: z.string(),
  closed_at: z.string(),
  entry_price: z.number(),
  exit_price: z.number(),
  stop_loss: figure,
  take_profit: figure,
  net_pnl: z.number(),
  r_multiple: figure,
  close_reason: z.string(),
  /** Only where its time stop closed it. Its `close_reason` is then `order`, as a live trade's is. */
  time_stop: z.boolean().optional(),
  note: z.string(),
});
export type BacktestTrade = z.infer<typeof tradeSchema>;

const oddsSchema = z.object({
  risk_percent: z.number(),
  pass_percent: z.number(),
  /** From the trader's own trades: 90% of the chances that records like theirs give. */
  pass_interval: z.array(z.number()).optional(),
  daily_loss_breach_percent: z.number(),
  overall_loss_breach_percent: z.number(),
  unfinished_percent: z.number(),
  /** Of the attempts that passed. */
  median_days: figure,
  days_for_nine_in_ten: figure,
});
export type ChallengeOdds = z.infer<typeof oddsSchema>;

const percent = z.number().positive().max(100);
const points = z.number().min(0).max(1e6);
const ticks = z.int().min(0).max(10_000);

export const testFields = {
  from: time
    .optional()
    .describe('ISO 8601; by default all imported history, or the broker’s last year (a session: 7 days)'),
  to: time.optional().describe('Exclusive'),
  source: z.enum(['history', 'broker']).optional().describe('Imported history if there is any, else the account’s'),
  balance: z.number().min(100).max(1e10).default(100_000),
  costs: z.boolean().default(true).describe('Spread, commission, swap and slippage'),
  spread_points: points.optional().describe('Fixed; each bar’s own if omitted'),
  slippage_points: points.default(1),
  spread_ticks: ticks.optional().describe('In place of spread_points, as for a future'),
  slippage_ticks: ticks.optional().describe('In place of slippage_points, which a future rounds up to whole ticks'),
  commission_per_lot: points.optional().describe('Each way; the symbol’s if omitted'),
  apply_limits: z.boolean().default(true).describe('The account’s risk limits, news blackout and protections'),
  wait_seconds: z.number().min(0).max(600).default(10),
};
export type TestInput = z.infer<z.ZodObject<typeof testFields>>;

const strategyFields = {
  strategy_id: strategyId,
  revision,
  params,
  symbol,
  other_symbols: otherSymbols,
  timeframe,
  account_id: accountId,
};
export const sessionFields = {
  session_id: id.describe('An autonomous one, from list_sessions'),
  max_cycles: z.int().min(1).max(20_000).default(200),
  budget_usd: z.number().positive().max(10_000).default(5),
  disguise: z.boolean().default(false).describe('Hides dates and symbols and rescales prices, against model memory'),
  reuse_answers: z.boolean().default(true),
};
const range = z.strictObject({ min: z.number(), max: z.number(), step: z.number().positive() });

const started = { job_id: z.string(), backtest: backtestSchema };
const backtestId = { backtest_id: id.describe('From list_backtests') };

export const backtestOperations = {
  run_backtest: operation({
    description:
      'Tests a strategy (strategy_id, symbol, timeframe) or an autonomous session (session_id on) on past bars, with ' +
      'live fills and limits. A session’s model calls cost the trader (see estimate_session_backtest); a rerun is ' +
      'free. If still running, poll get_job, then get_backtest. Read verdict, coverage and notes first. A retry runs it again.',
    access: 'write',
    input: {
      ...strategyFields,
      strategy_id: strategyId.optional(),
      symbol: symbol.optional(),
      timeframe: timeframe.optional(),
      ...testFields,
      ...sessionFields,
      session_id: sessionFields.session_id.optional(),
    },
    output: started,
  }),
  run_sweep: operation({
    description:
      'Ranks a strategy’s parameters, and tests the best on unseen bars. If still running, poll get_job, then ' +
      'get_backtest. Each try weighs on the verdict. Rerun a winner with run_backtest. A retry starts another sweep.',
    access: 'write',
    input: {
      ...strategyFields,
      ranges: z
        .record(z.string().max(60), z.union([z.array(paramValue).max(1000), range]))
        .describe('By parameter: values, {min,max,step}, or [] for its declared range'),
      method: z.enum(SWEEP_METHODS).default('grid'),
      max_runs: z.int().min(1).max(MAX_SWEEP_RUNS).default(200).describe('For random and genetic'),
      fitness: z.enum(FITNESSES).default('net_profit'),
      min_trades: z.int().min(0).max(100_000).default(10).describe('Runs with fewer rank last'),
      validation: z.enum(VALIDATIONS).default('holdout'),
      holdout_percent: z.number().min(5).max(50).default(30),
      folds: z.int().min(2).max(12).default(4).describe('For walk_forward'),
      seed: z.int().min(0).max(1e9).default(1),
      processes: z.int().min(1).max(16).optional(),
      ...testFields,
    },
    output: started,
  }),
  list_backtests: operation({
    description: 'Lists backtests, sweeps and platform tests, newest first.',
    access: 'read',
    input: {
      strategy_id: strategyId.optional(),
      draft_id: id.optional(),
      kind: z.enum(BACKTEST_KINDS).optional(),
      ...narrowing,
      ...paging,
    },
    output: { backtests: z.array(backtestRow.extend({ grade: verdictSchema.shape.grade.nullable() })), ...listed },
  }),
  get_backtest: operation({
    description: 'A backtest’s verdict, coverage and results, or a sweep’s ranking in and out of sample.',
    access: 'read',
    input: {
      ...backtestId,
      breakdowns: z.boolean().default(false).describe('By symbol, side, hour, exit and more'),
      timezone: z.string().max(60).default('UTC').describe('Of the breakdowns'),
    },
    output: { backtest: backtestSchema, breakdowns: z.record(z.string(), z.array(groupSchema)).optional() },
  }),
  list_backtest_trades: operation({
    description: 'A backtest’s trades, in order of closing.',
    access: 'read',
    input: { ...backtestId, ...narrowing, ...paging },
    output: { trades: z.array(tradeSchema), total: z.number(), currency: z.string(), ...listed },
  }),
  estimate_challenge: operation({
    description:
      'The chance of passing a prop-firm challenge, by risk per trade, from the days of a finished backtest or of ' +
      'the trader’s own trades. Relay its assumptions.',
    access: 'read',
    input: {
      backtest_id: id.optional(),
      account_id: id.optional().describe('Starts from its equity and rules, unless preset is given'),
      trades_account_id: id.optional().describe('The account whose trades to draw'),
      preset: z.enum(PRESET_IDS).optional().describe('A new account; ftmo_2_step with only backtest_id'),
      target_percent: percent.optional().describe('Overrides the preset'),
      max_overall_loss_percent: percent.optional().describe('Overrides the preset'),
      risk_percents: z.array(percent).min(1).max(8).default([0.25, 0.5, 1, 1.5, 2]),
      max_days: z.int().min(1).max(500).default(120).describe('Market days to allow'),
    },
    output: {
      preset: z.string(),
      starts_from: z.enum(['today', 'new_account']),
      tested_risk_percent: z.number(),
      days_sampled: z.number(),
      odds: z.array(oddsSchema),
      assumptions: notes,
      verdict: verdictSchema.pick({ grade: true, summary: true }).nullable().optional(),
    },
  }),
  get_card_odds: operation({
    description: 'What a waiting entry’s loss, or half of it, does to the chance of passing the account’s challenge.',
    access: 'person',
    input: { request_id: id },
    output: {
      odds: z
        .object({ now: oddsSchema, after_loss: oddsSchema, after_half: oddsSchema, source: z.string() })
        .nullable(),
      /** Why there are none. */
      lacking: z.string().nullable(),
    },
  }),
  get_backtest_series: operation({
    description: 'A backtest’s equity curve, or every run of a sweep and its winner’s curve.',
    access: 'person',
    input: backtestId,
    output: { curve: z.array(curvePointSchema), runs: z.array(sweepRun) },
  }),
  get_backtest_chart: operation({
    description: 'The bars around one of a backtest’s trades, and the trades on them.',
    access: 'person',
    input: { ...backtestId, trade_number: z.int().min(1).max(1e6) },
    output: { candles: z.array(candle), trades: z.array(tradeSchema) },
  }),
  override_verdict: operation({
    description: 'Lets the variant that a backtest tested go live despite its verdict, or takes that back.',
    access: 'person',
    input: { ...backtestId, overridden: z.boolean().default(true) },
    output: {},
  }),
  delete_backtest: operation({
    description: 'Deletes a backtest that has ended, with its trades. It still counts in its strategy’s verdicts.',
    access: 'person',
    destructive: true,
    input: backtestId,
    output: {},
  }),
};
