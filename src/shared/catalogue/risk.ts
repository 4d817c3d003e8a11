import { z } from 'zod';
import { actorSchema } from '../actor';
import { limitsSchema } from '../limits';
import { accountId, id, mode, notes, shortText, tradeSource } from './fields';
import { family } from './operation';

const operation = family('Risk');

export const haltSchema = z.object({ reason: z.string(), by: actorSchema, at: z.string() });

export const riskStatusSchema = z.object({
  ...tradeSource,
  balance: z.number(),
  equity: z.number(),
  day_start: z.string(),
  day_pnl: z.number(),
  daily_loss_limit: z.number().nullable(),
  /** What may still be lost today. Null without a daily limit. */
  daily_headroom: z.number().nullable(),
  /** What would be lost from here if every stop were hit. Null when something has no stop. */
  open_risk: z.number().nullable(),
  open_positions: z.number(),
  pending_orders: z.number(),
  limits: limitsSchema,
  halt: haltSchema.nullable(),
});

export type RiskStatus = z.infer<typeof riskStatusSchema>;

const scope = id.optional().describe('The global limits if omitted');

export const riskOperations = {
  get_risk_settings: operation({
    description: 'Gets the global limits, or an account’s own. Both apply, so the tighter one binds.',
    access: 'read',
    input: { account_id: scope },
    output: { account_id: z.string().nullable(), limits: limitsSchema, effective: limitsSchema },
  }),
  update_risk_settings: operation({
    description:
      'Changes the given limits; null switches one off. An agent’s tightening applies at once. A change that ' +
      'loosens anything is only suggested to the trader, and status says so. Safe to retry.',
    access: 'write',
    idempotent: true,
    destructive: true,
    input: { account_id: scope, ...limitsSchema.partial().shape, reason: shortText.optional() },
    output: { status: z.enum(['applied', 'suggested']), limits: limitsSchema, notes },
  }),
  decide_risk_suggestion: operation({
    description: 'Applies or dismisses a change of limits that an agent suggested.',
    access: 'person',
    input: { suggestion_id: id, decision: z.enum(['apply', 'dismiss']) },
    output: {},
  }),
  get_risk_status: operation({
    description: 'Gets today’s P&L, the loss headroom, the risk already open and the limits in force on an account.',
    access: 'read',
    core: true,
    input: { account_id: accountId, mode: mode.default('live') },
    output: riskStatusSchema.shape,
  }),
  halt_trading: operation({
    description:
      'The kill switch: withdraws waiting entries, stops all sessions and blocks new exposure on every account. ' +
      'Closing still works. Only the trader can lift it. Safe to retry.',
    access: 'write',
    core: true,
    idempotent: true,
    input: { reason: shortText },
    output: { halt: haltSchema },
  }),
  get_halt: operation({
    description: 'Says whether trading is halted. It needs no broker.',
    access: 'person',
    input: {},
    output: { halt: haltSchema.nullable() },
  }),
  lift_halt: operation({
    description: 'Allows entries again. Sessions that the halt stopped stay stopped.',
    access: 'person',
    input: {},
    output: {},
  }),
};
