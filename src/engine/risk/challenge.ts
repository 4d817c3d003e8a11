import type { Limits } from '#shared/limits';
import { percentOf } from '#shared/money';
import type { Money } from '#shared/units';
import { shareOf } from './lines';
import type { RiskSnapshot } from './snapshot';

export interface ChallengeProgress {
  /** Closed profit since the start. */
  profit: Money;
  target: Money | null;
  tradingDays: number;
  /** Null until there is a profit. */
  bestDayPercent: number | null;
  /** The target, the trading days and the best-day rule are all met, and nothing is open. */
  objectivesMet: boolean;
}

export function challengeProgress(limits: Limits, snapshot: RiskSnapshot): ChallengeProgress {
  const { challenge_target_percent: percent, challenge_max_best_day_percent: mostBestDay } = limits;
  const { tradingDays, bestDay } = snapshot;
  const profit = snapshot.balance - snapshot.breakEven;
  const target = percent === null ? null : shareOf(snapshot.capital, percent);
  const objectivesMet =
    target !== null &&
    profit >= target &&
    tradingDays >= (limits.challenge_min_trading_days ?? 0) &&
    (mostBestDay === null || bestDay <= shareOf(profit, mostBestDay)) &&
    snapshot.exposures.every(({ pending }) => pending);
  return { profit, target, tradingDays, bestDayPercent: profit > 0 ? percentOf(bestDay, profit) : null, objectivesMet };
}
