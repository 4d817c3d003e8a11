import { z } from 'zod';
import { actorSchema } from '../actor';
import { reasonSchema } from '../denials';
import { limitsSchema } from '../limits';
import { SIDES } from '../trading';
import { accountId, id, mode, notes, price, shortText, symbol, tradeSource } from './fields';
import { family } from './operation';
import { protectionOperations } from './protections';
import { limitOperations } from './risk-limits';

const operation = family('Risk');

export const haltSchema = z.object({ reason: z.string(), by: actorSchema, at: z.string() });

/** A floor or a target, as a level of equity. */
const lineSchema = z.object({
  rule: z.enum([
    'daily_loss',
    'weekly_loss',
    'overall_loss',
    'drawdown',
    'profit_floor',
    'daily_target',
    'weekly_target',
  ]),
  /** Measured on all the accounts that share the global limits. */
  pooled: z.boolean(),
  level: z.number(),
  size: z.number(),
  /** What equity may still move before it is reached. */
  room: z.number(),
  resets_at: z.string().nullable(),
});

const challengeSchema = z.object({
  programme: z.string().nullable(),
  phase: z.string().nullable(),
  /** The account's own, even where a global limit binds first. */
  floors: z.array(lineSchema.omit({ pooled: true }).extend({ full_stops_left: z.number().nullable() })),
  /** The most that the limits let one trade lose now. */
  full_stop: z.number().nullable(),
  /** Above the nearest floor, after what is open has hit its stops. */
  full_stops_left: z.number().nullable(),
  profit_to_go: z.number().nullable(),
  days_to_go: z.number(),
  initial_capital: z.number(),
  /** Closed profit since the start. */
  profit: z.number(),
  target: z.number().nullable(),
  /** The target, or more where the best day would be too large a share of it. */
  profit_needed: z.number().nullable(),
  trading_days: z.number(),
  best_day_percent: z.number().nullable(),
  objectives_met: z.boolean(),
});

const drawdownSchema = z.object({
  floor: z.number(),
  peak: z.number(),
  /** The floor has stopped rising. */
  locked: z.boolean(),
  /** Why the true floor may be higher. */
  doubt: z.string().nullable(),
});

export const riskStatusSchema = z.object({
  ...tradeSource,
  /** Only on a virtual deployment's own ledger. */
  session_id: z.string().optional(),
  balance: z.number(),
  equity: z.number(),
  /** The broker’s credit and bonuses, which are in no other figure here. */
  credit: z.number(),
  day_start: z.string(),
  day_pnl: z.number(),
  week_pnl: z.number(),
  daily_loss_limit: z.number().nullable(),
  /** What may still be lost today, down to the daily floor or the drawdown’s. Null with neither. */
  daily_headroom: z.number().nullable(),
  /** What would be lost from here if every stop were hit. Null when something has no stop, or cannot be priced. */
  open_risk: z.number().nullable(),
  /** Held symbols of which the broker does not say what a move is worth. */
  unpriced_symbols: z.array(z.string()),
  open_positions: z.number(),
  pending_orders: z.number(),
  trades_today: z.number(),
  loss_streak: z.number(),
  /** What the app has sent to the trade server in this trading day. Null where there is no such server. */
  server_requests: z.object({ today: z.number(), limit: z.number().nullable(), slowed: z.boolean() }).nullable(),
  lines: z.array(lineSchema),
  /** Why the pooled lines are missing, or rest on part of the accounts or on old figures. */
  pool_doubt: z.string().nullable(),
  /** Only while a loss that the broker has not confirmed is taken off the room to each floor. */
  loss_doubt: z.string().optional(),
  /** While there is any, the account takes no entry. */
  breaches: z.array(reasonSchema),
  blackouts: z.array(z.string()),
  /** What the account will do by itself, in sentences. Empty while no protection is in force. */
  protections: z.array(z.string()),
  next_flatten_at: z.string().nullable(),
  /** Limits that do not mean what they seem to. */
  warnings: z.array(z.string()),
  needs_opening_equity: z.boolean(),
  drawdown: drawdownSchema.nullable(),
  /** Open and ordered, in minis. Null without a cap. */
  contracts: z.number().nullable(),
  /** What opposes a trade of this account now, where the limits forbid that. */
  opposing: z.array(z.string()),
  challenge: challengeSchema.nullable(),
  limits: limitsSchema,
  halt: haltSchema.nullable(),
});

export type RiskStatus = z.infer<typeof riskStatusSchema>;

const mark = z.object({ equity: z.number(), pnl: z.number(), time: z.string() });
const venue = { account_id: accountId, mode: mode.default('live') };
/** A session stands for its own account and mode, and a virtual deployment's has a balance of its own. */
const ledger = { ...venue, session_id: id.optional() };

export const statusOperations = {
  get_risk_status: operation({
    description:
      'Gets an account’s P&L, room to each floor and target, open risk, breaches, protections, challenge progress and the ' +
      'limits in force. A null open_risk is unknown.',
    access: 'read',
    core: true,
    input: ledger,
    output: riskStatusSchema.shape,
  }),
  get_watermarks: operation({
    description:
      'Gets the trading day’s highest, lowest and opening equity, its opening balance, and the highest ' +
      'opening balance, which a trailing floor follows.',
    access: 'read',
    input: ledger,
    output: {
      ...tradeSource,
      balance: z.number(),
      equity: z.number(),
      day_start: z.string(),
      opening_balance: z.number(),
      /** Null when positions were open at a reset that the app did not see. */
      opening_equity: z.number().nullable(),
      day_high: mark,
      day_low: mark,
      highest_opening_balance: z.number(),
    },
  }),
  set_opening_equity: operation({
    description:
      'Gives the equity at today’s reset, without the broker’s credit, for a day on which the app did not see it.',
    access: 'person',
    input: { ...ledger, equity: z.number().positive().max(1e12) },
    output: {},
  }),
  set_drawdown_floor: operation({
    description:
      'Gives a trailing drawdown’s present floor as the firm shows it. The floor in force comes back, which is higher ' +
      'if the account’s history proves that.',
    access: 'person',
    input: { ...ledger, floor: z.number().min(-1e12).max(1e12) },
    output: { floor: z.number() },
  }),
  calculate_lot_size: operation({
    description:
      'Gives the lots that lose risk_percent of equity, or risk_amount, at a stop, with commission and rounded down. ' +
      'notes says if free margin or the symbol’s maximum capped it, and reasons lists the limits that would deny it. ' +
      'largest_volume is the most that the size limits and margin allow at this price. ' +
      'A live order of that volume is denied if the price slips, so give execute_trade risk_percent instead.',
    access: 'read',
    core: true,
    input: {
      ...venue,
      symbol,
      stop_loss: price,
      risk_percent: z.number().positive().max(100).optional(),
      risk_amount: z.number().positive().max(1e12).optional(),
      side: z.enum(SIDES).optional().describe('Follows from the stop if omitted'),
      price: price.optional().describe('The market if omitted'),
      take_profit: price.optional(),
    },
    output: {
      ...tradeSource,
      symbol: z.string(),
      side: z.enum(SIDES),
      price: z.number(),
      volume: z.number(),
      risk: z.number(),
      risk_percent: z.number(),
      margin: z.number(),
      largest_volume: z.number(),
      reasons: z.array(reasonSchema),
      notes,
    },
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

export const riskOperations = { ...limitOperations, ...statusOperations, ...protectionOperations };
