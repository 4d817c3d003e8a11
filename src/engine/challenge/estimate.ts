import type { ChallengeOdds } from '#shared/catalogue/backtests';
import type { Limits } from '#shared/limits';
import { toMinor } from '#shared/money';
import type { Lots, Money } from '#shared/units';
import { type Random, seededRandom } from '../random';
import { challengeProgress } from '../risk/challenge';
import { drawdownOf } from '../risk/drawdown';
import { type Line, linesOf } from '../risk/lines';
import { followPeaks } from '../risk/peaks';
import type { Peaks, RiskSnapshot } from '../risk/snapshot';
import { NO_LOSS, NO_STREAK } from '../risk/tally';

export const CHALLENGE_ATTEMPTS = 1000;
const USUAL_CAPITAL = 100_000;
const SEED = 1;
/** For the interval: how many other records the same trader might have had, and the attempts made on each. */
const RECORDS = 40;
const ATTEMPTS_EACH = 50;

export interface SampledDay {
  openEquity: Money;
  lowEquity: Money;
  highEquity: Money;
  closeEquity: Money;
  entries: number;
  /** The most that it held at once, where it traded futures. */
  minis?: Lots | undefined;
}

type Ending = { how: 'passed' | 'daily_loss' | 'overall_loss' | 'unfinished'; days: number };

const freshAccount = (capital: Money): RiskSnapshot => ({
  time: 0,
  currency: 'USD',
  balance: capital,
  equity: capital,
  exposures: [],
  dayStart: 0,
  dayEnd: 0,
  weekEnd: 0,
  dayStartBalance: capital,
  weekStartBalance: capital,
  heldAtDayStart: false,
  tradesToday: { all: 0, ours: 0 },
  streaks: { all: NO_STREAK, ours: NO_STREAK },
  losses: { all: NO_LOSS, ours: NO_LOSS },
  capital: capital,
  breakEven: capital,
  peakGain: 0,
  bestDay: 0,
  tradingDays: 0,
  dayPeak: 0,
  openingFloat: 0,
  origin: capital,
  highestClose: capital,
  highestFlat: capital,
  fills: 0,
});

/** Of two floors that a day falls through, it meets the higher first. */
const floorsMet = (limits: Limits, account: RiskSnapshot, equity: Money): Line[] =>
  linesOf(limits, account)
    .filter(({ level }) => equity <= level)
    .sort((a, b) => b.level - a.level);

/** What is open counts as closed at the present price. */
function accountAtStart({ limits, start }: Challenge): RiskSnapshot & { peaks: Peaks } {
  const account = start
    ? { ...start, balance: start.equity, exposures: [] }
    : freshAccount(toMinor(limits.initial_capital ?? USUAL_CAPITAL, 'USD'));
  return { ...account, peaks: { ...(account.peaks ?? followPeaks(undefined, account, limits, true)) } };
}

/** How many times its own size a day can be traded within the cap on contracts. */
const mostTimes = ({ minis }: SampledDay, { max_contracts: cap }: Limits) =>
  cap !== null && minis ? cap / minis : Number.POSITIVE_INFINITY;

/** One attempt, on days drawn with replacement. The floors and objectives are those that guard a live account. */
function attempt(challenge: Challenge, scale: number, random: Random): Ending {
  const { days, limits, maxDays, dailyLossPauses } = challenge;
  const account = accountAtStart(challenge);
  const { peaks } = account;
  const endsOn = (met: Line | undefined): Ending['how'] | null => {
    if (!met) return null;
    if (met.code !== 'daily_loss') return 'overall_loss';
    if (!dailyLossPauses) return 'daily_loss';
    // A drawdown's floor on the very same level ends the account all the same.
    return met.level === drawdownOf(limits, account)?.floor ? 'overall_loss' : null;
  };
  const reached = floorsMet(limits, account, account.equity);
  const lost = reached.map(endsOn).find((how) => how !== null);
  if (lost) return { how: lost, days: 0 };
  if (challengeProgress(limits, account).objectivesMet) return { how: 'passed', days: 0 };

  for (let count = 1; count <= maxDays; count++) {
    const day = days[Math.floor(random() * days.length)] as SampledDay;
    const opening = account.balance;
    const times = Math.min((opening / day.openEquity) * scale, mostTimes(day, limits));
    const scaled = (equity: number) => Math.round(opening + (equity - day.openEquity) * times);
    // The first day goes on from today, under today's floor, unless that floor has ended it.
    const isToday = count === 1 && reached.length === 0;
    if (!isToday) {
      account.dayStartBalance = opening;
      account.openingFloat = 0;
      account.peakGain = Math.max(account.peakGain, opening - account.breakEven);
      peaks.closing = Math.max(peaks.closing, opening);
    }

    // A day does not say which came first. A losing one is taken to rise before it falls, and any other to dip first.
    const [low, high, close] = [scaled(day.lowEquity), scaled(day.highEquity), scaled(day.closeEquity)];
    if (close < opening) peaks.equity = Math.max(peaks.equity, high);
    let met = low < opening ? floorsMet(limits, account, low)[0] : undefined;
    if (!met && limits.drawdown_trails === 'intraday') {
      peaks.equity = Math.max(peaks.equity, high);
      met = floorsMet(limits, account, close)[0];
    }
    const how = endsOn(met);
    if (how) return { how, days: count };

    account.balance = account.equity = met?.level ?? close;
    account.bestDay = Math.max(account.bestDay, account.balance - account.dayStartBalance);
    if (day.entries > 0 && !(isToday && account.tradesToday.all > 0)) account.tradingDays++;
    if (challengeProgress(limits, account).objectivesMet) return { how: 'passed', days: count };
  }
  return { how: 'unfinished', days: maxDays };
}

export interface Challenge {
  /** Each with an opening equity above zero. */
  days: SampledDay[];
  limits: Limits;
  testedRiskPercent: number;
  riskPercents: number[];
  maxDays: number;
  /** The daily limit ends the day at its floor, and not the attempt. */
  dailyLossPauses?: boolean;
  /** The account as it stands, in place of a new one. */
  start?: RiskSnapshot;
  /** It takes twice as long again. */
  withInterval?: boolean;
}

/** Each attempt has its own seed, so every level of risk and every start meets the same runs of days. */
function attempts(challenge: Challenge, risk: number, count: number, seeds: Random): Ending[] {
  const scale = risk / challenge.testedRiskPercent;
  return Array.from({ length: count }, () => attempt(challenge, scale, seededRandom(Math.floor(seeds() * 2 ** 32))));
}

/**
 * The days are themselves a sample. Drawing other records of the same length from them shows how far the chance
 * hangs on their luck. The middle 90% of those records' chances are kept.
 */
function passInterval(challenge: Challenge, risk: number, estimate: number): [number, number] {
  const random = seededRandom(SEED + 1);
  const chances = Float64Array.from({ length: RECORDS }, () => {
    const days = challenge.days.map(() => challenge.days[Math.floor(random() * challenge.days.length)] as SampledDay);
    const passed = attempts({ ...challenge, days }, risk, ATTEMPTS_EACH, random).filter(({ how }) => how === 'passed');
    return (passed.length * 100) / ATTEMPTS_EACH;
  }).sort();
  const tail = RECORDS / 20 - 1;
  return [Math.min(estimate, chances[tail] ?? 0), Math.max(estimate, chances[RECORDS - 1 - tail] ?? 100)];
}

export function estimateChallenge(challenge: Challenge): ChallengeOdds[] {
  return challenge.riskPercents.map((risk) => {
    const endings = attempts(challenge, risk, CHALLENGE_ATTEMPTS, seededRandom(SEED));
    const ended = Object.groupBy(endings, ({ how }) => how);
    const percent = (how: Ending['how']) => ((ended[how]?.length ?? 0) * 100) / CHALLENGE_ATTEMPTS;
    const passes = (ended.passed ?? []).map((ending) => ending.days).sort((a, b) => a - b);
    const daysFor = (share: number) => passes[Math.ceil(passes.length * share) - 1] ?? null;
    return {
      risk_percent: risk,
      pass_percent: percent('passed'),
      ...(challenge.withInterval && { pass_interval: passInterval(challenge, risk, percent('passed')) }),
      daily_loss_breach_percent: percent('daily_loss'),
      overall_loss_breach_percent: percent('overall_loss'),
      unfinished_percent: percent('unfinished'),
      median_days: daysFor(0.5),
      days_for_nine_in_ten: daysFor(0.9),
    };
  });
}
