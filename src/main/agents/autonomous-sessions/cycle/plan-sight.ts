import type { Holding } from '#engine/holdings';
import { direction, type SymbolSpec } from '#engine/market';
import { endOf } from '#engine/plans/duties';
import { ladderOf, partTargets } from '#engine/plans/ladder';
import type { PlanState } from '#engine/plans/progress';
import { breakEvenLevel } from '#engine/plans/stops';
import { exactLots, snapPrice } from '#engine/steps';
import { type EpochMs, type Price, toIso } from '#shared/units';

/** How prices and times are shown. A backtest may disguise them. */
interface Lens {
  price(real: Price): Price;
  shiftMs: EpochMs;
}

const PLAIN: Lens = { price: (real) => real, shiftMs: 0 };

interface Held extends Pick<Holding, 'side' | 'price' | 'volume' | 'stopLoss'> {
  pending: boolean;
  /** A stop-limit's, until it is reached. */
  trigger?: Price | undefined;
}

export type PlanSight = ReturnType<typeof sightOfPlan>;

/** A trade's rules and their progress as a model reads them, live and in a backtest. What does not apply is undefined. */
export function sightOfPlan(state: PlanState, held: Held, spec: SymbolSpec, { price, shiftMs }: Lens = PLAIN) {
  const { rules = {}, oneR, entered, since, cancelAt, alternatives } = state;
  const { side, pending, volume, stopLoss } = held;
  const shown = (level: number | null | undefined) => (level ? price(snapPrice(level, spec)) : undefined);
  const even = snapPrice(breakEvenLevel(rules, { side, entry: held.price, oneR }), spec);
  const isEven = !pending && stopLoss !== null && (stopLoss - even) * direction(side) >= 0;
  const end = endOf({ rules }, { volume: pending ? 0 : volume, since });
  const targets = ladderOf(partTargets(rules), pending ? volume : entered, spec).map((rung) => {
    const left = Math.min(rung.volume, exactLots(volume - rung.leaves));
    return { price: price(rung.price), volume: left > 0 ? left : rung.volume, status: left > 0 ? 'waiting' : 'done' };
  });
  return {
    trigger_price: shown(held.trigger),
    cancel_if_price: pending ? shown(cancelAt?.price) : undefined,
    alternatives: pending && alternatives.length > 0 ? alternatives : undefined,
    one_r: pending ? undefined : shown(oneR),
    targets: targets.length > 0 ? targets : undefined,
    break_even: rules.break_even_at_r && {
      at_r: rules.break_even_at_r,
      offset_r: rules.break_even_offset_r,
      status: isEven ? 'done' : 'waiting',
    },
    trail: (rules.trail_distance_r ?? rules.trail_distance_atr) && {
      distance_r: rules.trail_distance_r,
      distance_atr: rules.trail_distance_atr,
      atr: shown(rules.atr),
      start_r: rules.trail_start_r,
    },
    partial_exit: rules.partial_exit_at_r && {
      at_r: rules.partial_exit_at_r,
      status: !pending && volume < entered ? 'done' : 'waiting',
    },
    close_after_minutes: pending ? rules.close_after_minutes : undefined,
    ends_at: Number.isFinite(end) ? toIso(end + shiftMs) : undefined,
  };
}
