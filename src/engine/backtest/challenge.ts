import type { ChallengeOdds } from '#shared/catalogue/backtests';
import type { Limits } from '#shared/limits';
import { type Random, seededRandom } from '../random';
import { challengeProgress } from '../risk/challenge';
import { linesOf } from '../risk/lines';
import type { RiskSnapshot } from '../risk/snapshot';
import type { Day } from './equity-record';

export const CHALLENGE_ATTEMPTS = 1000;
const CAPITAL = 10_000_000;
const SEED = 1;
const NO_STREAK = { losses: 0, lastLossAt: 0 };

type Ending = { how: 'passed' | 'daily_loss' | 'overall_loss' | 'unfinished'; days: number };

const freshAccount = (): RiskSnapshot => ({
  time: 0,
  currency: 'USD',
  balance: CAPITAL,
  equity: CAPITAL,
  exposures: [],
  dayStart: 0,
  dayEnd: 0,
  weekEnd: 0,
  dayStartBalance: CAPITAL,
  weekStartBalance: CAPITAL,
  heldAtDayStart: false,
  tradesToday: { all: 0, ours: 0 },
  streaks: { all: NO_STREAK, ours: NO_STREAK },
  capital: CAPITAL,
  breakEven: CAPITAL,
  peakGain: 0,
  bestDay: 0,
  tradingDays: 0,
  dayPeak: 0,
  openingFloat: 0,
});

/** One attempt, on days drawn with replacement. The floors and objectives are those that guard a live account. */
function attempt(days: readonly Day[], limits: Limits, scale: number, maxDays: number, random: Random): Ending {
  const account = freshAccount();
  for (let count = 1; count <= maxDays; count++) {
    const day = days[Math.floor(random() * days.length)] as Day;
    const opening = account.balance;
    const scaled = (equity: number) => Math.round(opening * (1 + (equity / day.openEquity - 1) * scale));
    account.dayStartBalance = opening;
    account.peakGain = Math.max(account.peakGain, opening - CAPITAL);

    // Of two floors that the day falls through, it meets the higher first.
    const low = scaled(day.lowEquity);
    const breached = low < opening ? linesOf(limits, account).filter(({ level }) => low <= level) : [];
    const [first] = breached.sort((a, b) => b.level - a.level);
    if (first) return { how: first.code === 'daily_loss' ? 'daily_loss' : 'overall_loss', days: count };

    account.balance = account.equity = scaled(day.closeEquity);
    account.bestDay = Math.max(account.bestDay, account.balance - opening);
    if (day.entries > 0) account.tradingDays++;
    if (challengeProgress(limits, account).objectivesMet) return { how: 'passed', days: count };
  }
  return { how: 'unfinished', days: maxDays };
}

export interface Challenge {
  /** Each with an opening equity above zero. */
  days: Day[];
  limits: Limits;
  testedRiskPercent: number;
  riskPercents: number[];
  maxDays: number;
}

export function estimateChallenge({
  days,
  limits,
  testedRiskPercent,
  riskPercents,
  maxDays,
}: Challenge): ChallengeOdds[] {
  return riskPercents.map((risk) => {
    // Each attempt has its own seed, so every level of risk meets the same runs of days.
    const seeds = seededRandom(SEED);
    const endings = Array.from({ length: CHALLENGE_ATTEMPTS }, () =>
      attempt(days, limits, risk / testedRiskPercent, maxDays, seededRandom(Math.floor(seeds() * 2 ** 32))),
    );
    const ended = Object.groupBy(endings, ({ how }) => how);
    const percent = (how: Ending['how']) => ((ended[how]?.length ?? 0) * 100) / CHALLENGE_ATTEMPTS;
    const passes = (ended.passed ?? []).map((ending) => ending.days).sort((a, b) => a - b);
    const daysFor = (share: number) => passes[Math.ceil(passes.length * share) - 1] ?? null;
    return {
      risk_percent: risk,
      pass_percent: percent('passed'),
      daily_loss_breach_percent: percent('daily_loss'),
      overall_loss_breach_percent: percent('overall_loss'),
      unfinished_percent: percent('unfinished'),
      median_days: daysFor(0.5),
      days_for_nine_in_ten: daysFor(0.9),
    };
  });
}
