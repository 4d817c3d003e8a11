import { z } from 'zod';
import { MAX_BASKET } from '../baskets';
import { SESSION_STATES } from '../session-states';
import { deploymentId, deploymentRecord } from './deployment-record';
import { accountId, id, listed, mode, name, narrowing, notes, paging, symbol, timeframe, tradeSource } from './fields';
import { baseRevision, itemFields } from './library-items';
import { family } from './operation';

const operation = family('Strategies');

const MAX_SOURCE_LENGTH = 40_000;
export const STARTER_STRATEGY_ID = 'str_ema-cross';

export const paramValue = z.union([z.number(), z.boolean(), z.string().max(100)]);
export const paramValues = z.record(z.string().max(60), paramValue);
export type ParamValues = z.infer<typeof paramValues>;

const paramSchema = z.object({
  name: z.string().regex(/^[A-Za-z]\w{0,39}$/),
  type: z.enum(['number', 'boolean', 'choice']),
  initial: paramValue,
  min: z.number().optional(),
  max: z.number().optional(),
  step: z.number().positive().optional(),
  choices: z.array(z.string().max(100)).max(50).optional(),
});
export type ParamSpec = z.infer<typeof paramSchema>;

/** What a strategy declares. */
export const manifestSchema = z.object({
  params: z.array(paramSchema).max(40),
  timeframes: z.array(timeframe).max(4),
  /** Only where it is written for several. */
  symbols: z.array(symbol).max(MAX_BASKET).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

const diagnosticSchema = z.object({ line: z.number(), column: z.number(), length: z.number(), message: z.string() });
export type Diagnostic = z.infer<typeof diagnosticSchema>;

const apiEntrySchema = z.object({ name: z.string(), signature: z.string(), doc: z.string() });
export type ApiEntry = z.infer<typeof apiEntrySchema>;

const source = z.string().min(1).max(MAX_SOURCE_LENGTH);
export const strategyContent = z.object({ name, description: z.string().max(1000).default(''), source });
export type StrategyContent = z.infer<typeof strategyContent>;

const strategyRow = z.object({ ...itemFields, name: z.string(), description: z.string() });
const compiled = { ok: z.boolean(), diagnostics: z.array(diagnosticSchema), manifest: manifestSchema.nullable() };

export const strategyId = id.describe('From list_strategies');
export const revision = z.int().min(1).max(1e9).optional().describe('The latest if omitted');
export const params = paramValues.default({}).describe('By name; the others keep their defaults');
export const otherSymbols = z
  .array(symbol)
  .max(MAX_BASKET - 1)
  .optional()
  .describe('A basket, traded in the same account');

const deploymentSchema = z.object({
  id: z.string(),
  session_id: z.string(),
  name: z.string(),
  state: z.enum(SESSION_STATES),
  state_reason: z.string().nullable(),
  strategy_id: z.string(),
  revision: z.number(),
  params: paramValues,
  symbol: z.string(),
  other_symbols: z.array(z.string()),
  timeframe,
  ...tradeSource,
  backtest_id: z.string().nullable(),
  last_bar_closed_at: z.string().nullable(),
  open_trades: z.number(),
  created_at: z.string(),
});
export type DeploymentView = z.infer<typeof deploymentSchema>;

const thresholdsSchema = z.object({
  min_trades: z.int().min(1).max(100_000),
  min_profit_factor: z.number().min(0).max(100),
  max_drawdown_percent: z.number().positive().max(100),
});
export type Thresholds = z.infer<typeof thresholdsSchema>;

const failedCondition = z.object({
  condition: z.enum(['backtest', 'costs', 'real_prices', 'trades', 'profit_factor', 'drawdown', 'verdict']),
  message: z.string(),
  /** The backtest that was judged, where there is one. */
  backtest_id: z.string().nullable(),
  /** The verdict objects only to its low costs, so a backtest at the symbol's own can mend it. */
  underpaid: z.boolean().optional(),
});
export type FailedCondition = z.infer<typeof failedCondition>;

export const strategyOperations = {
  get_strategy_help: operation({
    description: 'Read this before writing a strategy: the rules, the whole typed API, and a working example.',
    access: 'read',
    input: {},
    output: { guide: z.string(), declarations: z.string(), example: z.string() },
  }),
  search_strategy_api: operation({
    description: 'Finds members of the strategy API by words, such as "trailing stop".',
    access: 'read',
    input: { query: z.string().trim().min(1).max(200) },
    output: { entries: z.array(apiEntrySchema), ...listed },
  }),
  list_strategies: operation({
    description: 'Lists the TypeScript strategies, starters included.',
    access: 'read',
    input: paging,
    output: { strategies: z.array(strategyRow), ...listed },
  }),
  get_strategy: operation({
    description: 'A strategy’s source and parameters, at any revision.',
    access: 'read',
    input: { strategy_id: strategyId, revision },
    output: { strategy: strategyRow.extend({ source: z.string() }), ...compiled },
  }),
  compile_strategy: operation({
    description: 'Type-checks strategy source and saves nothing. Errors come back as diagnostics with line and column.',
    access: 'read',
    input: { source },
    output: compiled,
  }),
  write_strategy: operation({
    description:
      'Saves a new strategy, or with strategy_id a new revision of one. Source that does not compile is not saved: ' +
      'see ok and diagnostics. Deployments keep their revision. Retry only with strategy_id.',
    access: 'write',
    input: {
      strategy_id: strategyId.optional(),
      name: name.optional().describe('Needed for a new one'),
      description: z.string().max(1000).optional(),
      source,
      base_revision: baseRevision,
    },
    output: { strategy: strategyRow.nullable(), ...compiled },
  }),
  delete_strategy: operation({
    description: 'Moves a strategy to the trash. Refused while it is deployed. Safe to retry.',
    access: 'write',
    idempotent: true,
    destructive: true,
    input: { strategy_id: strategyId },
    output: { strategy: strategyRow },
  }),
  deploy_strategy: operation({
    description:
      'Runs one revision of a strategy as a session. Live needs a run_backtest of that revision, params, symbols and ' +
      'timeframe whose figures and verdict pass, or status is refused with failed_conditions; live orders then ' +
      'wait for the trader’s approval. A repeat returns the first deployment.',
    access: 'write',
    idempotent: true,
    input: {
      strategy_id: strategyId,
      revision,
      params,
      symbol,
      other_symbols: otherSymbols,
      timeframe,
      mode: mode.default('virtual'),
      account_id: accountId,
    },
    output: {
      status: z.enum(['deployed', 'already_deployed', 'refused']),
      deployment: deploymentSchema.nullable(),
      failed_conditions: z.array(failedCondition),
    },
  }),
  list_deployments: operation({
    description: 'Lists deployed strategies, newest first.',
    access: 'read',
    input: { strategy_id: strategyId.optional(), ...narrowing, ...paging },
    output: { deployments: z.array(deploymentSchema), ...listed },
  }),
  get_deployment: operation({
    description:
      'A deployment with its P&L, its log, and its signals and their fates. For its trades, pass its session_id to list_recent_trades.',
    access: 'read',
    input: { ...deploymentId, limit: z.int().min(1).max(100).default(10).describe('Of signals') },
    output: { deployment: deploymentSchema, log: z.array(z.string()), ...deploymentRecord },
  }),
  stop_deployment: operation({
    description: 'Stops a deployment. Its open trades keep their stops and stay open. Safe to retry.',
    access: 'write',
    idempotent: true,
    input: deploymentId,
    output: { deployment: deploymentSchema, notes },
  }),
  get_live_thresholds: operation({
    description: 'What a backtest must show before its strategy can be deployed live.',
    access: 'person',
    input: {},
    output: thresholdsSchema.shape,
  }),
  set_live_thresholds: operation({
    description: 'Sets what a backtest must show before its strategy can be deployed live.',
    access: 'person',
    input: thresholdsSchema.shape,
    output: thresholdsSchema.shape,
  }),
};
