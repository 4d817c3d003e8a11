import type { ExitPlan } from '#shared/exit-rules';
import { toFigures } from '#shared/format';
import type { Side } from '#shared/trading';
import type { EpochMs, Lots, Price } from '#shared/units';
import type { CancelAt } from '../holdings';
import { direction, exitPrice, type Quote } from '../market';

/** What a person signed for one trade, beside the levels that rest at the broker. */
export interface Plan {
  rules?: ExitPlan | undefined;
  cancelAt?: CancelAt | undefined;
  /** The broker takes the targets, so the app must not. */
  targetsAtBroker: boolean;
}

/** How far a trade has got with its plan. */
export interface Progress {
  side: Side;
  entry: Price;
  stop: Price | null;
  /** The price distance of one R. Null for a trade that had no stop. */
  oneR: number | null;
  /** What is open: zero until the entry fills. */
  volume: Lots;
  /** The most that has been open under this plan. Its targets are shares of that. */
  entered: Lots;
  /** What the app has closed for its targets, or may have. */
  taken: Lots;
  /** Whether some of the entry still waits to fill. */
  resting: boolean;
  /** The fill, or the later time at which the plan was set. */
  since: EpochMs;
  alternativeFilled: boolean;
}

/** A trade's plan, and what its progress is measured from. */
export interface PlanState extends Omit<Plan, 'targetsAtBroker'>, Pick<Progress, 'oneR' | 'entered' | 'since'> {
  /** The other orders of its group that still wait. */
  alternatives: string[];
}

/** Null where the stop is missing, or not on the losing side. */
export function oneROf(side: Side, entry: Price, stop: Price | null): number | null {
  const distance = stop === null ? 0 : toFigures((entry - stop) * direction(side), 10);
  return distance > 0 ? distance : null;
}

const NOISE = 1e-9;

export const hasGained = (r: number, { side, entry, oneR }: Progress, quote: Quote): boolean =>
  oneR !== null && ((exitPrice(side, quote) - entry) * direction(side)) / oneR >= r - NOISE;
