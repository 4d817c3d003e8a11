import { type Axis, gridSize } from '#engine/backtest/search';
import { barStart } from '#engine/resample';
import { paramNamed, resolveParams } from '#engine/strategy/definition';
import type { Zone } from '#engine/zones';
import type { Input } from '#shared/catalogue';
import { MAX_SWEEP_RUNS } from '#shared/catalogue/backtests';
import type { Manifest, ParamSpec } from '#shared/catalogue/strategies';
import { AppError } from '#shared/errors';
import { toFigures } from '#shared/format';
import type { Timeframe } from '#shared/timeframes';
import type { EpochMs } from '#shared/units';

const MAX_VALUES = 1000;
/** A walk-forward searches on this many stretches, and tests on the next. */
const TRAINING_STRETCHES = 3;

export type SweepWish = Input<'run_sweep'>;

const refuse = (message: string) => new AppError('invalid_input', message);

function stepsOf(name: string, { min, max, step }: Pick<ParamSpec, 'min' | 'max' | 'step'>): number[] {
  if (min === undefined || max === undefined || step === undefined) {
    throw refuse(`${name} declares no min, max and step. Give its values or a range.`);
  }
  if (max < min) throw refuse(`${name}’s max is below its min.`);
  const length = Math.floor((max - min) / step + 1e-9) + 1;
  if (length > MAX_VALUES)
    throw refuse(`${name} would take ${length} values, and the most is ${MAX_VALUES}. Use a larger step.`);
  return Array.from({ length }, (_, index) => toFigures(min + index * step, 12));
}

function valuesOf(spec: ParamSpec, given: SweepWish['ranges'][string]): Axis['values'] {
  if (!Array.isArray(given)) return stepsOf(spec.name, given);
  if (given.length > 0) return [...new Set(given)];
  return spec.type === 'number' ? stepsOf(spec.name, spec) : (spec.choices ?? [false, true]);
}

/** The parameters to search, with every value checked, and how many runs one search takes. */
export function planSearch(
  manifest: Manifest,
  { ranges, method, max_runs }: SweepWish,
): { axes: Axis[]; runs: number } {
  const axes = Object.entries(ranges).map(([name, given]) => ({
    name,
    values: valuesOf(paramNamed(manifest, name), given),
  }));
  if (axes.length === 0)
    throw new AppError('invalid_input', 'ranges must name at least one parameter.', {
      plain: 'Tick at least one parameter to sweep.',
    });
  for (const { name, values } of axes) for (const value of values) resolveParams(manifest, { [name]: value });
  const size = gridSize(axes);
  if (method !== 'grid') return { axes, runs: Math.min(size, max_runs) };
  if (size <= MAX_SWEEP_RUNS) return { axes, runs: size };
  throw refuse(`The grid has ${size} runs, and the most is ${MAX_SWEEP_RUNS}. Narrow it, or use the genetic method.`);
}

/** The search sees [from, split). Its best are then tested on [split, to), where that is not empty. */
export interface Fold {
  from: EpochMs;
  split: EpochMs;
  to: EpochMs;
}

export function foldsOf(
  wish: SweepWish,
  { from, to }: { from: EpochMs; to: EpochMs },
  timeframe: Timeframe,
  zone: Zone,
): Fold[] {
  const at = (share: number) => (share === 1 ? to : barStart(Math.round(from + (to - from) * share), timeframe, zone));
  if (wish.validation === 'none') return [{ from, split: to, to }];
  if (wish.validation === 'holdout') return [{ from, split: at(1 - wish.holdout_percent / 100), to }];
  const stretches = wish.folds + TRAINING_STRETCHES;
  return Array.from({ length: wish.folds }, (_, fold) => ({
    from: at(fold / stretches),
    split: at((fold + TRAINING_STRETCHES) / stretches),
    to: at((fold + TRAINING_STRETCHES + 1) / stretches),
  }));
}
