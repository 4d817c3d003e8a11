import { z } from 'zod';

const r = z.number().min(0.1).max(100).optional();

/** Rules that an entry may carry, in R: multiples of the distance from its fill to its first stop. */
export const exitRulesSchema = z.object({
  break_even_at_r: r.describe('The app moves the stop to the entry at this profit, in R'),
  trail_distance_r: r.describe('The app trails the stop this far behind, in R'),
  partial_exit_at_r: r.describe('The app closes a part at this profit, in R'),
  partial_exit_percent: z.number().min(1).max(99).optional().describe('That part; 50 if omitted'),
});

export type ExitRules = z.infer<typeof exitRulesSchema>;

export function describeExitRules(rules: ExitRules): string[] {
  const {
    break_even_at_r: breakEven,
    trail_distance_r: trail,
    partial_exit_at_r: partial,
    partial_exit_percent: percent = 50,
  } = rules;
  return [
    ...(breakEven === undefined ? [] : [`stop to entry at +${breakEven}R`]),
    ...(trail === undefined ? [] : [`stop trails by ${trail}R`]),
    ...(partial === undefined ? [] : [`${percent}% closed at +${partial}R`]),
  ];
}
