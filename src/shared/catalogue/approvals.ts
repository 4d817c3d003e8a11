import { z } from 'zod';
import { reasonSchema } from '../denials';
import { exitRulesSchema } from '../exit-rules';
import { actionFields, orderFields, requestSchema } from './execution';
import { accountId, id, mode, quote, shortText, symbol, timeframe } from './fields';
import { family } from './operation';
import { requestRow, tradeSchema } from './trades';

const operation = family('Approvals');

const cardSchema = z.object({
  request: requestSchema,
  account_name: z.string(),
  session_name: z.string().nullable(),
  quote: quote.nullable(),
  chart_timeframe: timeframe,
  /** At the present price. The card shows these figures and passes `risk_amount` back as `risk_shown`. */
  risk_amount: z.number().nullable(),
  risk_percent: z.number().nullable(),
  reward_amount: z.number().nullable(),
  headroom_after: z.number().nullable(),
  /** What the check at sending would say if it ran now. */
  blockers: z.array(reasonSchema),
  warnings: z.array(z.string()),
  open_on_symbol: z.array(tradeSchema),
});

export type Card = z.infer<typeof cardSchema>;

const riskShown = z.number().min(0).optional().describe('The money at risk that the trader saw');
const idempotencyKey = z.string().min(1).max(200).optional();

export const approvalOperations = {
  list_cards: operation({
    description: 'Lists the requests that await the trader, oldest first, priced at the present quote.',
    access: 'person',
    input: {},
    output: { cards: z.array(cardSchema) },
  }),
  decide_trade_request: operation({
    description: 'Approves or rejects a request and returns its outcome. Only the first decision counts.',
    access: 'person',
    input: {
      request_id: id,
      decision: z.enum(['approve', 'reject']),
      risk_shown: riskShown,
      note: z.string().trim().max(1000).optional(),
    },
    output: requestSchema.shape,
  }),
  place_order: operation({
    description: 'Sends the trader’s own order through the order path. Confirming the ticket is the decision.',
    access: 'person',
    input: {
      account_id: accountId,
      mode: mode.default('live'),
      symbol,
      ...orderFields,
      ...exitRulesSchema.shape,
      stop_loss: orderFields.stop_loss.optional(),
      risk_shown: riskShown,
      replaces_request_id: id.optional().describe('The agent’s proposal that this order is an edit of'),
      reasoning: z.string().trim().max(4000).default(''),
      idempotency_key: idempotencyKey,
    },
    output: requestSchema.shape,
  }),
  change_trade: operation({
    description: 'Sends the trader’s own close, change or cancellation through the order path.',
    access: 'person',
    input: {
      ...actionFields,
      replaces_request_id: id.optional().describe('The agent’s proposal that this change is an edit of'),
      idempotency_key: idempotencyKey,
    },
    output: requestSchema.shape,
  }),
  halt_and_flatten: operation({
    description:
      'Halts trading and cancels every pending order on every account, foreign ones too. It can close every position as well.',
    access: 'person',
    input: { close_positions: z.boolean() },
    output: { requests: z.array(requestRow) },
  }),
  settle_trade_request: operation({
    description: 'Records what the trader found at the broker for a request whose outcome is unknown. Sends nothing.',
    access: 'person',
    input: { request_id: id, outcome: z.enum(['executed', 'not_executed']), note: shortText.optional() },
    output: requestSchema.shape,
  }),
};
