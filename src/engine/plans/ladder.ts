import { type ExitPlan, type ExitRules, shareOfTargets } from '#shared/exit-rules';
import type { Lots, Price } from '#shared/units';
import type { Target } from '../holdings';
import { direction, exitPrice, type Quote, type SymbolSpec } from '../market';
import { exactLots, floorToStep } from '../steps';
import { hasGained, type Progress } from './progress';

/**
 * A target in lots. It closes whatever is open beyond `leaves`, so every other close shrinks it, and it can neither
 * be taken twice nor open the opposite side.
 */
export interface Rung {
  price: Price;
  volume: Lots;
  leaves: Lots;
}

type Steps = Pick<SymbolSpec, 'volumeStep'>;

/** The targets that close a part. One that closes all the rest is the take-profit, and rests at every broker. */
export function partTargets(rules: ExitPlan | undefined): Target[] {
  const targets = rules?.targets ?? [];
  const parts = shareOfTargets(targets) < 100 ? targets : targets.slice(0, -1);
  return parts.map(({ price, percent }) => ({ price, percent }));
}

/** Rounding works on the running total, so that it never adds up over the rungs. */
export function ladderOf(targets: readonly Target[], entered: Lots, { volumeStep }: Steps): Rung[] {
  const leftBy = (count: number) =>
    exactLots(entered - floorToStep((entered * shareOfTargets(targets.slice(0, count))) / 100, volumeStep));
  return targets.map(({ price }, index) => ({
    price,
    volume: exactLots(leftBy(index) - leftBy(index + 1)),
    leaves: leftBy(index + 1),
  }));
}

export const partialVolume = (rules: ExitRules, volume: Lots, { volumeStep }: Steps): Lots =>
  floorToStep((volume * (rules.partial_exit_percent ?? 50)) / 100, volumeStep);

/** What should be left at this price. The single partial exit leaves alone a trade that has been reduced in any way. */
function leftAt(rules: ExitPlan, trade: Progress, spec: SymbolSpec, quote: Quote): Lots {
  const { side, entered, volume, taken } = trade;
  if (rules.partial_exit_at_r !== undefined) {
    const isDue = volume >= entered && taken === 0 && hasGained(rules.partial_exit_at_r, trade, quote);
    return isDue ? exactLots(entered - partialVolume(rules, entered, spec)) : entered;
  }
  const isReached = ({ price }: Rung) => (exitPrice(side, quote) - price) * direction(side) >= 0;
  return ladderOf(partTargets(rules), entered, spec).findLast(isReached)?.leaves ?? entered;
}

/** The volume to take off now. What was taken counts even while the broker's list still shows it open. */
export function partCalledFor(rules: ExitPlan, trade: Progress, spec: SymbolSpec, quote: Quote): Lots | null {
  const leaves = leftAt(rules, trade, spec, quote);
  const part = exactLots(Math.min(trade.volume, trade.entered - trade.taken) - leaves);
  return Math.min(part, leaves) >= spec.volumeMin ? part : null;
}
