import { z } from 'zod';
import { price, time, timeframe } from './catalogue/fields';
import { formatMinute } from './format';
import { fromIso } from './units';

export const MAX_TARGETS = 5;
export const DEFAULT_ATR_TIMEFRAME = 'H1';

const r = z.number().min(0.1).max(100).optional();

/** Shares that add up to more than the whole are the drafter's to deny, with their sum. */
const targetSchema = z.strictObject({ price: price.optional(), at_r: r, percent: z.number().positive().max(1000) });

/** How a trade is left. One R is the distance from its fill to the stop that it was filled with. */
export const exitRulesSchema = z.object({
  targets: z
    .array(targetSchema)
    .max(MAX_TARGETS)
    .optional()
    .describe('Each has price or at_r, and closes percent of the whole'),
  break_even_at_r: r.describe('The app moves the stop to the entry at this profit, in R'),
  break_even_offset_r: z.number().min(0).max(100).optional().describe('Past the entry'),
  trail_distance_r: r.describe('The app trails the stop this far behind, in R'),
  trail_distance_atr: r.describe('Or in ATR(14), measured now'),
  atr_timeframe: timeframe.optional().describe('H1 if omitted'),
  trail_start_r: r.describe('The profit at which the trail starts'),
  partial_exit_at_r: r.describe('One part, in place of targets'),
  partial_exit_percent: z.number().min(1).max(99).optional().describe('50 if omitted'),
  close_at: time.optional().describe('Time stop, ISO 8601'),
  close_after_minutes: z.int().min(1).max(525_600).optional().describe('Time stop, from the fill or set_exits'),
});

export type ExitRules = z.infer<typeof exitRulesSchema>;

/** Rules as they are signed: each target has its price, nearest first, and `atr` is the range that was measured. */
export const exitPlanSchema = exitRulesSchema.extend({
  targets: z.array(targetSchema.extend({ price })).optional(),
  atr: z.number().optional(),
});

export type ExitPlan = z.infer<typeof exitPlanSchema>;

/** A template fits any trade, so it holds no price and no date. */
export const exitTemplateSchema = exitRulesSchema
  .omit({ close_at: true, partial_exit_at_r: true, partial_exit_percent: true })
  .extend({
    targets: z
      .array(targetSchema.omit({ price: true }).required())
      .max(MAX_TARGETS)
      .optional(),
  })
  .strict();

const RULE_NAMES = exitRulesSchema.keyof().options;

/** The rules among a call's arguments. Undefined when it gives none. */
export function exitRulesIn(given: ExitRules): ExitRules | undefined {
  let rules: ExitRules | undefined;
  for (const name of RULE_NAMES) {
    const value = given[name];
    if (value !== undefined && !(Array.isArray(value) && value.length === 0)) rules = { ...rules, [name]: value };
  }
  return rules;
}

export const shareOfTargets = (targets: readonly { percent: number }[] = []): number =>
  Math.round(targets.reduce((total, { percent }) => total + percent, 0) * 1e6) / 1e6;

function describeTrail(rules: ExitRules & { atr?: number | undefined }, digits: number): string | undefined {
  const { trail_distance_r: inR, trail_distance_atr: inAtr, trail_start_r: start, atr } = rules;
  if (inR === undefined && inAtr === undefined) return undefined;
  const measured = atr === undefined ? '' : ` (${((inAtr ?? 0) * atr).toFixed(digits)})`;
  const distance = inR ? `${inR}R` : `${inAtr} ATR of ${rules.atr_timeframe ?? DEFAULT_ATR_TIMEFRAME}${measured}`;
  return `stop trails by ${distance}${start === undefined ? '' : ` from +${start}R`}`;
}

/** One phrase for each rule. `digits` are those of the symbol's prices. */
export function describeExitRules(rules: ExitRules & { atr?: number | undefined }, digits = 5): string[] {
  const { break_even_at_r: breakEven, break_even_offset_r: offset, partial_exit_at_r: partial } = rules;
  const targets = (rules.targets ?? []).map(({ price: level, at_r, percent }) => {
    const at = level === undefined ? `+${at_r}R` : `${level.toFixed(digits)}${at_r ? ` (+${at_r}R)` : ''}`;
    return `${percent}% closed at ${at}`;
  });
  return [
    ...targets,
    breakEven && `stop to ${offset ? `${offset}R past the entry` : 'entry'} at +${breakEven}R`,
    describeTrail(rules, digits),
    partial && `${rules.partial_exit_percent ?? 50}% closed at +${partial}R`,
    rules.close_at && `ended at ${formatMinute(fromIso(rules.close_at))} UTC`,
    rules.close_after_minutes && `closed after ${rules.close_after_minutes} minutes`,
  ].filter((phrase) => typeof phrase === 'string');
}
