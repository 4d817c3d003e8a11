import type { ExitRules } from '#shared/exit-rules';
import type { Side } from '#shared/trading';
import { sign } from '../broker/book';
import { toPrice } from '../broker/statement';
import type { Scene } from '../scene';

/** Exit rules that come due within a few ticks of the price `from`. */
export function someRules({ dice, now }: Scene, side: Side, from: number): ExitRules {
  const at = (points: number, percent: number) => ({ price: toPrice(from + points * sign(side)), percent });
  const parts: ExitRules[] = [
    { targets: [at(3, 30), at(15, 30), at(70, 40)] },
    { targets: [at(2, 20), at(8, 25), at(20, 25)] },
    { targets: [at(4, 50)] },
    { targets: [0.1, 0.3].map((at_r) => ({ at_r, percent: 40 })) },
    { partial_exit_at_r: 0.1 },
    {},
  ];
  const others: ExitRules[] = [
    { trail_distance_r: 0.5 },
    { trail_distance_r: 0.3, trail_start_r: 0.1 },
    { break_even_at_r: 0.2, break_even_offset_r: 0.05 },
    { close_at: new Date(now() + 15_000).toISOString() },
    { close_after_minutes: 1 },
  ];
  return { ...dice.pick(parts), ...(dice.chance(0.5) && dice.pick(others)) };
}
