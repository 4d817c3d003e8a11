import { z } from 'zod';
import { MONEY_KINDS } from '../trading';
import { id, lots, symbol } from './fields';
import { family } from './operation';

const operation = family('Mandates and copies');

const MANDATE_STATUSES = ['active', 'lapsed', 'expired', 'revoked'] as const;

const bounds = {
  symbols: z.array(symbol).min(1).max(50),
  max_lots: lots.describe('Per trade'),
  max_trades_per_day: z.int().min(1).max(1000),
  max_loss_per_day: z.number().positive().max(1e9).describe('In the account’s currency'),
};

const mandateSchema = z.object({
  ...bounds,
  status: z.enum(MANDATE_STATUSES),
  status_reason: z.string().nullable(),
  signed_at: z.string(),
  expires_at: z.string(),
  trades_today: z.number(),
  /** Today's closed losses, and the risk of what is open or on its way. */
  loss_used_today: z.number(),
  /** Why the session's latest entry needed a card, if it did. */
  latest_gap: z.string().nullable(),
});

export type MandateView = z.infer<typeof mandateSchema>;

const standing = { mandate: mandateSchema.nullable(), currency: z.string(), money: z.enum(MONEY_KINDS) };

const MAX_MANDATE_HOURS = 30 * 24;

const followerSchema = z.strictObject({
  account_id: id,
  sizing: z.enum(['multiplier', 'equal_risk']),
  multiplier: z.number().positive().max(100).default(1),
  symbols: z.record(symbol, symbol).default({}).describe('The follower’s name for a symbol, where it differs'),
});

export type Follower = z.infer<typeof followerSchema>;

export const mandateOperations = {
  get_mandate: operation({
    description: 'Gets a session’s latest mandate, and how much of it today has used.',
    access: 'person',
    input: { session_id: id },
    output: standing,
  }),
  sign_mandate: operation({
    description:
      'Lets a live autonomous session or deployment trade without cards, within bounds. Replaces an earlier one.',
    access: 'person',
    input: {
      session_id: id,
      ...bounds,
      hours: z.number().positive().max(MAX_MANDATE_HOURS),
      pins_seen: z.string().max(100).optional().describe('From preview_mandate; refused if anything has changed since'),
    },
    output: standing,
  }),
  preview_mandate: operation({
    description: 'Gives a fingerprint of the session and all that it reads, and the size of its entries.',
    access: 'person',
    input: { session_id: id },
    output: {
      pins: z.string(),
      /** The model that the session asks, and then its fallback. */
      models: z.array(z.string()),
      equity: z.number().nullable(),
      /** The largest of its recent entries. */
      entry_lots: z.number().nullable(),
      /** The most that one entry takes of a day's loss, with the price tolerance. */
      entry_risk: z.number().nullable(),
    },
  }),
  revoke_mandate: operation({
    description: 'Ends a session’s mandate. Every order then needs a card, exits too.',
    access: 'person',
    input: { session_id: id },
    output: standing,
  }),
  get_followers: operation({
    description: 'Lists the accounts that copy a session’s live trades.',
    access: 'person',
    input: { session_id: id },
    output: { followers: z.array(followerSchema) },
  }),
  set_followers: operation({
    description: 'Sets the accounts that copy a session’s live trades from now on.',
    access: 'person',
    input: { session_id: id, followers: z.array(followerSchema).max(20) },
    output: { followers: z.array(followerSchema) },
  }),
};
