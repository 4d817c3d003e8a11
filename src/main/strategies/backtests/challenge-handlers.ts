import PQueue from 'p-queue';
import type { Day } from '#engine/backtest/equity-record';
import type { TestedTrade } from '#engine/backtest/trade-record';
import { CHALLENGE_ATTEMPTS, type Challenge, type SampledDay } from '#engine/challenge/estimate';
import { peakMinis } from '#engine/challenge/futures-terms';
import { medianOf } from '#engine/statistics/intervals';
import type { Input, Output } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import { toFigures } from '#shared/format';
import type { Children } from '../code/sandbox/children';
import type { SandboxApi } from '../code/sandbox/sandbox.child';
import { capNote, rulesLeftOut } from './challenge-rules';
import type { ChallengeTerms } from './challenge-terms';
import { deflateDays } from './evidence/deflate-days';
import type { StrategyEvidence } from './evidence/evidence';
import type { BacktestStore } from './store';

const MIN_DAYS = 20;
const MIN_TRADES = 10;
/** Enough to find the usual risk per trade. */
const SAMPLED_TRADES = 5000;
const BY_EQUITY = 'A day’s lowest equity decides a breach, and its closing equity counts as banked.';
const BY_BALANCE =
  'MetaTrader’s report lists no equity, so a day’s lowest balance decides a breach. Floating losses are missed, and the chance is overstated.';

/** However many cards wait, no more processes than this work out their odds. */
const MOST_AT_ONCE = 2;

/** A day beyond the sampled trades is taken to have held as much as the largest of theirs. */
function withSizes(days: Day[], trades: TestedTrade[], symbol: string): SampledDay[] {
  const peaks = peakMinis(
    trades.map((trade) => ({ symbol, ...trade })),
    days.map(({ start }) => start),
  );
  const largest = peaks.reduce((most, minis) => Math.max(most, minis), 0);
  return days.map((day, index) => ({ ...day, minis: peaks[index] || (day.entries > 0 ? largest : 0) }));
}

interface Needs {
  store: BacktestStore;
  children: Children;
  evidence: StrategyEvidence;
}

export type ChallengeEstimates = ReturnType<typeof challengeEstimates>;

export function challengeEstimates({ store, children, evidence }: Needs) {
  const queue = new PQueue({ concurrency: MOST_AT_ONCE });

  /** In a process of low priority, which holds up no card and no order. */
  const simulate = (challenges: Challenge[]) =>
    queue.add(() => {
      const child = children.start<SandboxApi>('sandbox', { yields: true });
      return Promise.all(challenges.map((one) => child.call('estimateChallenge', one))).finally(child.stop);
    });

  return {
    simulate,
    async fromBacktest(
      id: string,
      terms: ChallengeTerms,
      { risk_percents, max_days }: Input<'estimate_challenge'>,
    ): Promise<Output<'estimate_challenge'>> {
      const { kind, results, coverage, symbol } = store.get(id);
      if (!results)
        throw new AppError(
          'conflict',
          'That is a sweep, or has not finished. Pass the id of a completed run_backtest or test_draft.',
          { plain: 'That is a sweep, or has not finished.' },
        );
      if (kind === 'analyzer')
        throw new AppError(
          'conflict',
          'NinjaTrader’s trades do not name their stops, so there is no risk per trade to scale.',
        );
      const trades = store.readList(id, 'trades', 0, SAMPLED_TRADES);
      const funded = store.readList(id, 'days').filter(({ openEquity }) => openEquity > 0);
      const verdict = evidence.verdictOf(store.get(id));
      const deflated = deflateDays(funded, verdict, store.readList(id, 'trades'));
      const days = withSizes(deflated.days, trades, symbol);
      const risks = trades.flatMap(({ risk, balance }) => (risk && balance > 0 ? (risk / balance) * 100 : []));
      if (risks.length < trades.length / 2) {
        throw new AppError(
          'conflict',
          'Most trades were opened without a stop-loss, so there is no risk per trade to scale.',
        );
      }
      if (days.length < MIN_DAYS || risks.length < MIN_TRADES) {
        throw new AppError(
          'conflict',
          `The backtest has ${days.length} days and ${risks.length} trades. An estimate needs ${MIN_DAYS} and ${MIN_TRADES}, so test a longer period.`,
        );
      }

      const testedRiskPercent = medianOf(risks) as number;
      const tested = toFigures(testedRiskPercent, 2);
      const [odds = []] = await simulate([
        { ...terms.rules, days, testedRiskPercent, riskPercents: risk_percents, maxDays: max_days },
      ]);

      const assumptions = [
        ...deflated.assumptions,
        ...terms.assumptions,
        ...capNote(terms.rules.limits, days),
        ...rulesLeftOut(terms.rules.limits, trades),
        `Each of ${CHALLENGE_ATTEMPTS} attempts draws up to ${max_days} of the backtest’s ${days.length} days at random, so streaks longer than a day are broken up, and a day worse than its worst cannot occur.`,
        `Results scale in proportion from the tested risk of ${tested}% a trade. Your own limits are not applied again at the new size.`,
        `${kind === 'tester' ? BY_BALANCE : BY_EQUITY} Days start as in the backtest, not at the firm’s reset.`,
        'The future is taken to resemble the backtest. Any fitting to these bars that the app has not seen makes the chance look better than it is.',
        ...(coverage?.source === 'simulated'
          ? ['The prices were simulated, so this says nothing about a real market.']
          : []),
      ];
      return {
        ...terms.view,
        tested_risk_percent: tested,
        days_sampled: days.length,
        odds,
        assumptions,
        verdict: verdict && { grade: verdict.grade, summary: verdict.summary },
      };
    },
  };
}
