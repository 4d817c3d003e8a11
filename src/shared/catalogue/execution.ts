import { z } from 'zod';
import { actorSchema } from '../actor';
import { reasonSchema } from '../denials';
import { exitRulesSchema } from '../exit-rules';
import { LEG_STATUSES, REQUEST_STATUSES } from '../request-states';
import { ORDER_TYPES, REQUEST_ACTIONS, SIDES, TRADE_ACTIONS } from '../trading';
import { id, lots, mode, notes, price, quote, symbol, time, tradeSource, waitSeconds } from './fields';
import { family } from './operation';

const operation = family('Trade execution');

const levels = z.object({
  price: z.number().nullable(),
  stop_loss: z.number().nullable(),
  take_profit: z.number().nullable(),
});

const legSchema = z.object({
  kind: z.enum(['open', 'close', 'modify', 'cancel']),
  status: z.enum(LEG_STATUSES),
  account_id: z.string(),
  trade_id: z.string().nullable(),
  symbol: z.string(),
  digits: z.number(),
  side: z.enum(SIDES),
  order_type: z.enum(ORDER_TYPES),
  volume: z.number(),
  ...levels.shape,
  expires_at: z.string().nullable(),
  before: levels.extend({ volume: z.number(), pending: z.boolean() }).nullable(),
  risk_amount: z.number().nullable(),
  exit_rules: exitRulesSchema.nullable(),
  fill_price: z.number().nullable(),
  filled_volume: z.number().nullable(),
});

export type LegView = z.infer<typeof legSchema>;

export const requestSchema = z.object({
  request_id: z.string(),
  status: z.enum(REQUEST_STATUSES),
  trade_id: z.string().nullable(),
  reasons: z.array(reasonSchema),
  action: z.enum(REQUEST_ACTIONS),
  summary: z.string(),
  ...tradeSource,
  session_id: z.string().nullable(),
  legs: z.array(legSchema),
  raises_risk: z.boolean(),
  risk_amount: z.number().nullable(),
  reasoning: z.string(),
  requested_by: actorSchema,
  created_at: z.string(),
  expires_at: z.string(),
  decided_by: actorSchema.nullable(),
  decided_at: z.string().nullable(),
  authority: z.enum(['decision', 'mandate', 'protection']).nullable(),
  note: z.string().nullable(),
  repeat_of: z.string().nullable(),
  replaced_by: z.string().nullable(),
  reconciled: z.boolean(),
  quotes: z.object({ proposed: quote.nullable(), decided: quote.nullable(), filled: quote.nullable() }),
  notes,
});

export type RequestView = z.infer<typeof requestSchema>;

const NOT_A_DISTANCE = 'A price, not a distance';

export const optionalStop = price.optional().describe(NOT_A_DISTANCE);

export const orderFields = {
  side: z.enum(SIDES),
  volume: lots.optional().describe('Lots; give this or risk_percent'),
  risk_percent: z
    .number()
    .positive()
    .max(100)
    .optional()
    .describe(
      'Of equity; the app works out the lots. At the limit, a live market order gets 97%, so that a tick cannot deny it',
    ),
  stop_loss: price.describe(NOT_A_DISTANCE),
  take_profit: price.optional().describe('A price'),
  order_type: z.enum(ORDER_TYPES).default('market'),
  price: price.optional().describe('For limit and stop orders'),
  expires_at: time.optional().describe('ISO 8601; for limit and stop orders'),
};

const level = z.number().min(0).max(1e9).optional().describe('For modify; a price, or 0 to remove it');

export const actionFields = {
  action: z.enum(TRADE_ACTIONS),
  trade_id: id.optional().describe('From get_briefing or list_recent_trades; not for close_all or cancel_all'),
  account_id: id.optional().describe('For close_all and cancel_all'),
  mode: mode.optional().describe('For close_all and cancel_all; live if omitted'),
  volume: lots.optional().describe('For partial_close'),
  stop_loss: level,
  take_profit: level,
  price: price.optional().describe('For modify of a pending order'),
};

const requestFields = {
  reasoning: z.string().trim().min(1).max(4000).describe('Why; the trader reads this on the card'),
  idempotency_key: z.string().min(1).max(200).optional().describe('The same key returns the same request'),
  wait_seconds: waitSeconds.default(45),
};

export const executionOperations = {
  execute_trade: operation({
    description:
      'Proposes a new trade in a running session. The app checks the trader’s limits; a live order then waits for ' +
      'the trader’s approval. status is done, denied (see reasons), rejected (see note), expired, withdrawn, failed, ' +
      'unknown (never resend) or awaiting_approval (poll get_trade_request). Retry only with the same idempotency_key.',
    access: 'trade',
    core: true,
    destructive: true,
    openWorld: true,
    input: {
      session_id: id.describe('From create_external_session or list_sessions'),
      symbol: symbol.optional().describe('The session’s if omitted'),
      ...orderFields,
      ...exitRulesSchema.shape,
      confidence: z.number().min(0).max(1).optional().describe('Your chance that it ends in profit'),
      ...requestFields,
    },
    output: requestSchema.shape,
  }),
  execute_trade_action: operation({
    description:
      'Proposes to close, partly close, modify or cancel a trade, or all of an account’s. Live changes wait for the ' +
      'trader’s approval; limits never block a close, a cancel or a tighter stop. Statuses are those of ' +
      'execute_trade. Retry only with the same idempotency_key.',
    access: 'trade',
    core: true,
    destructive: true,
    openWorld: true,
    input: { ...actionFields, ...requestFields },
    output: requestSchema.shape,
  }),
};
