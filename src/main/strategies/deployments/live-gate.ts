import type { Coverage, Score, TestSettings } from '#shared/catalogue/backtests';
import type { FailedCondition, Thresholds } from '#shared/catalogue/strategies';
import type { Verdict } from '#shared/catalogue/verdict';
import type { MoneyKind } from '#shared/trading';
import { underpaymentIn } from '#shared/underpayment';
import type { Placement } from './store';

export const DEFAULT_THRESHOLDS: Thresholds = { min_trades: 30, min_profit_factor: 1.1, max_drawdown_percent: 20 };

/** A completed single backtest. */
export interface Tested {
  id: string;
  score: Score;
  settings: TestSettings;
  coverage: Coverage;
}

export interface Evidence extends Tested {
  /** What every test of its strategy says of it. */
  verdict(): Verdict | null;
}

function failedBy(
  { id, score, settings, coverage }: Tested,
  thresholds: Thresholds,
  money: MoneyKind,
): FailedCondition[] {
  const { min_trades, min_profit_factor, max_drawdown_percent } = thresholds;
  // Without a loss there is no profit factor.
  const profitFactor = score.profit_factor ?? (score.net_profit > 0 ? Number.POSITIVE_INFINITY : 0);
  const checks: [FailedCondition['condition'], boolean, string][] = [
    ['costs', settings.costs, 'ran without trading costs'],
    [
      'real_prices',
      money !== 'real' || coverage.source !== 'simulated',
      'ran on simulated prices, and the account is real money',
    ],
    ['trades', score.trades >= min_trades, `made ${score.trades} trades, and at least ${min_trades} are required`],
    [
      'profit_factor',
      profitFactor >= min_profit_factor,
      `has a profit factor of ${profitFactor}, and at least ${min_profit_factor} is required`,
    ],
    [
      'drawdown',
      score.drawdown_percent <= max_drawdown_percent,
      `drew down ${score.drawdown_percent}%, and at most ${max_drawdown_percent}% is allowed`,
    ],
  ];
  return checks
    .filter(([, met]) => !met)
    .map(([condition, , fault]) => ({ condition, message: `The backtest ${fault}.`, backtest_id: id }));
}

/** What speaks against a backtest beyond its own figures. Only a person's override sets that aside. */
function objectionTo(backtest: Evidence, { min_profit_factor: least }: Thresholds, own: FailedCondition[]) {
  const verdict = backtest.verdict();
  if (!verdict || verdict.overridden) return null;
  if (verdict.blocks_live) return [verdict.summary, ...verdict.reasons].join(' ');
  const factor = verdict.overall.profit_factor ?? least;
  const isOnlyElsewhere = factor < least && !own.some(({ condition }) => condition === 'profit_factor');
  return isOnlyElsewhere
    ? `Over every period that it was tested on, its profit factor is ${factor}, and at least ${least} is required.`
    : underpaymentIn(backtest.coverage);
}

const untested = ({ revision, params, symbol, otherSymbols, timeframe }: Placement): FailedCondition => ({
  condition: 'backtest',
  message:
    `No completed backtest ran revision ${revision} on ${[symbol, ...otherSymbols].join(', ')} ${timeframe} with ${JSON.stringify(params)}. ` +
    'Call run_backtest with exactly these; a sweep does not count.',
  backtest_id: null,
});

export interface Judgement {
  backtestId: string | null;
  /** What its verdict holds against it, which is also among `failed`. */
  objection: string | null;
  failed: FailedCondition[];
}

/**
 * Judges by the backtest whose own figures come nearest to passing, and by its verdict. Among equals, one that paid its
 * costs comes first, and then the newest.
 */
export function judgeForLive(
  placement: Placement,
  evidence: Evidence[],
  thresholds: Thresholds,
  money: MoneyKind,
): Judgement {
  const underpaid = ({ coverage }: Tested) => Number(underpaymentIn(coverage) !== null);
  const [nearest] = evidence
    .map((backtest) => ({ backtest, own: failedBy(backtest, thresholds, money) }))
    .sort((a, b) => a.own.length - b.own.length || underpaid(a.backtest) - underpaid(b.backtest));
  if (!nearest) return { backtestId: null, objection: null, failed: [untested(placement)] };
  const { backtest, own } = nearest;
  const objection = objectionTo(backtest, thresholds, own);
  const message = `${objection} Only the trader can override this.`;
  const isOverCosts = objection === underpaymentIn(backtest.coverage);
  if (objection)
    own.push({ condition: 'verdict', message, backtest_id: backtest.id, ...(isOverCosts && { underpaid: true }) });
  return { backtestId: backtest.id, objection, failed: own };
}
