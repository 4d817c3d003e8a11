import type { Money } from '#shared/units';
import { deviationOf, meanOf } from './intervals';
import { rMultipleOf } from './results';

/** With fewer, a backtest says too little of how widely its results vary. */
export const LEAST_BACKTEST_TRADES = 10;
/** The sum of fewer is too far from a bell curve to be judged by one. */
const LEAST_JUDGED_TRADES = 5;
/** Of a bell curve, 99% lies within this many standard deviations. */
const WIDTH = 2.576;

interface Result {
  net: Money;
  risk: Money | null;
}

/** A backtest's results in R, which carry over to trades of any size. */
export interface Expectation {
  trades: number;
  mean: number;
  deviation: number;
}

/** The running sums of the trades that are judged. */
export interface Stakes {
  trades: number;
  net: Money;
  risk: Money;
  riskSquared: number;
}

export const NO_STAKES: Stakes = { trades: 0, net: 0, risk: 0, riskSquared: 0 };

export function expectationOf(results: readonly Result[]): Expectation | null {
  const multiples = results.flatMap((result) => rMultipleOf(result) ?? []);
  if (multiples.length < LEAST_BACKTEST_TRADES) return null;
  return { trades: multiples.length, mean: meanOf(multiples) ?? 0, deviation: deviationOf(multiples) ?? 0 };
}

/** A trade whose risk is not known is taken to have risked what the earlier ones did on average. */
export function withResult(stakes: Stakes, result: Result): Stakes {
  const risk = result.risk ?? stakes.risk / Math.max(1, stakes.trades);
  return {
    trades: stakes.trades + 1,
    net: stakes.net + result.net,
    risk: stakes.risk + risk,
    riskSquared: stakes.riskSquared + risk ** 2,
  };
}

/** The second term is for the backtest's own average, which is only an estimate. */
export function bandOf({ trades, mean, deviation }: Expectation, stakes: Stakes): { low: Money; high: Money } {
  const reach = WIDTH * deviation * Math.sqrt(stakes.riskSquared + stakes.risk ** 2 / trades);
  return { low: Math.floor(mean * stakes.risk - reach), high: Math.ceil(mean * stakes.risk + reach) };
}

export function positionIn(expectation: Expectation, stakes: Stakes): 'inside' | 'above' | 'below' | 'too_early' {
  if (stakes.trades < LEAST_JUDGED_TRADES) return 'too_early';
  const { low, high } = bandOf(expectation, stakes);
  return stakes.net < low ? 'below' : stakes.net > high ? 'above' : 'inside';
}
