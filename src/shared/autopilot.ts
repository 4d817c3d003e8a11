import { z } from 'zod';
import { TIMEFRAMES } from './timeframes';
import { ORDER_TYPES, SIDES } from './trading';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

const id = z.string().min(1).max(100);
const timeOfDay = z.string().refine((text) => /^([01]\d|2[0-3]):[0-5]\d$/.test(text), 'expected a time such as 08:30');

/** Hours that pass midnight belong to the day on which they begin. Equal times mean 24 hours. */
const hoursSchema = z.strictObject({
  days: z.array(z.enum(WEEKDAYS)).min(1).max(7),
  from: timeOfDay,
  to: timeOfDay,
  timezone: z.string().max(60),
});

export type Hours = z.infer<typeof hoursSchema>;

const wakeMinutes = z.int().min(1).max(1440);

export const MOST_FINDINGS = { research_run_ids: 3, learning_ids: 20 };

/** What only an autonomous session has. */
export const autopilotSchema = z.object({
  provider_id: id.nullable(),
  fallback_provider_id: id.nullable(),
  skill_ids: z.array(id).max(20),
  context_ids: z.array(id).max(10),
  research_run_ids: z.array(id).max(MOST_FINDINGS.research_run_ids),
  learning_ids: z.array(id).max(MOST_FINDINGS.learning_ids),
  risk_percent: z.number().positive().max(100),
  hours: hoursSchema.nullable(),
  daily_budget_usd: z.number().positive().max(10_000),
  max_cycles_per_day: z.int().min(1).max(10_000),
  min_wake_minutes: wakeMinutes,
  max_wake_minutes: wakeMinutes,
});

export type AutopilotSettings = z.infer<typeof autopilotSchema>;

export const DEFAULT_AUTOPILOT: AutopilotSettings = {
  provider_id: null,
  fallback_provider_id: null,
  skill_ids: [],
  context_ids: [],
  research_run_ids: [],
  learning_ids: [],
  risk_percent: 0.5,
  hours: null,
  daily_budget_usd: 5,
  max_cycles_per_day: 100,
  min_wake_minutes: 5,
  max_wake_minutes: 240,
};

const level = z.number().nullable();

const EXIT_RULES = [
  'break_even_at_r',
  'break_even_offset_r',
  'trail_distance_r',
  'trail_distance_atr',
  'atr_bar_minutes',
  'trail_start_r',
  'close_after_minutes',
  'close_in_minutes',
] as const;

const ruleSchema = z.object({ name: z.enum([...EXIT_RULES, 'limit_price', 'cancel_if_price']), value: z.number() });

export type Rule = z.infer<typeof ruleSchema>;

const targets = z.array(z.object({ at: z.number(), unit: z.enum(['price', 'r']), percent: z.number() }));

/**
 * The model's answer. It holds no ranges, which providers do not enforce: `stepsOf` and `resolveWake` check them.
 * A plan is in lists, since Anthropic refuses a schema with more than 16 nullable fields.
 */
export const decisionSchema = z.object({
  reasoning: z.string().describe('What you see and why you act or wait, in a few sentences for the trader'),
  action: z.enum(['hold', 'open', 'manage']),
  confidence: z.number().describe('From 0 to 1. For open, the chance that the trade ends in profit'),
  playbook_id: z.string().nullable().describe('The playbook that you follow'),
  idea_id: z.string().nullable().describe('The trade idea that you act on'),
  order: z
    .object({
      side: z.enum(SIDES),
      order_type: z.enum(ORDER_TYPES),
      price: level.describe('For pending orders; a stop_limit’s trigger'),
      stop_loss: z.number(),
      take_profit: level,
      expires_in_minutes: z.number().nullable().describe('For pending orders'),
      targets: targets.describe('Usually empty'),
      rules: z.array(ruleSchema).describe('Usually empty'),
      alternatives: z
        .array(
          z.object({
            side: z.enum(SIDES),
            order_type: z.enum(ORDER_TYPES).exclude(['market']),
            price: z.number(),
            limit_price: level.describe('For stop_limit'),
            stop_loss: z.number(),
            take_profit: level,
          }),
        )
        .describe('Usually empty'),
    })
    .nullable()
    .describe('For open'),
  replaces: z.array(z.string()).describe('For open: the trade_ids to end first. Usually empty'),
  changes: z
    .array(
      z.object({
        trade_id: z.string(),
        action: z.enum(['close', 'partial_close', 'modify', 'cancel', 'set_exits', 'flatten']),
        close_percent: z.number().nullable().describe('For partial_close'),
        stop_loss: level.describe('For modify; null keeps it'),
        take_profit: level.describe('For modify; null keeps it'),
        price: level.describe('For modify of a pending order'),
        targets: targets.describe('For set_exits'),
        rules: z.array(ruleSchema.extend({ name: z.enum(EXIT_RULES) })).describe('For set_exits'),
      }),
    )
    .describe('For manage'),
  wake: z
    .object({
      in_minutes: z.number().nullable(),
      at_bar_close: z.enum(TIMEFRAMES).nullable(),
      price_above: level,
      price_below: level,
    })
    .describe('When to ask you again; the first of these to happen'),
});

export type Decision = z.infer<typeof decisionSchema>;
