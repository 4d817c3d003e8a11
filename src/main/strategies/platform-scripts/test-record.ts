import { balanceCurve, downsample } from '#engine/statistics/curves';
import { pointView } from '#engine/statistics/views';
import type { Actor } from '#shared/actor';
import type { Input } from '#shared/catalogue';
import type { TestSettings } from '#shared/catalogue/backtests';
import { fromIso, toIso } from '#shared/units';
import { saveReport } from '../backtests/save-report';
import type { BacktestStore } from '../backtests/store';
import { NO_ACCOUNT } from '../backtests/tables';
import { TEST_CURRENCY, testerDay } from './tester';

const JOB_CURVE_POINTS = 120;
const NOTES = [
  'Your limits do not apply in MetaTrader’s tester, and its runs cannot qualify a strategy to go live.',
  'Times are on the broker’s clock. The curve and the monthly returns are of the balance, without open trades.',
];

interface Test {
  id: string;
  jobId: string;
  draft: { name: string; revision: number };
  wish: Input<'test_draft'>;
}

/** Lists a run of the Strategy Tester among the backtests. The function that it gives reads the report into it. */
export function recordTest(store: BacktestStore, actor: Actor, { id, jobId, draft, wish }: Test) {
  const { draft_id, symbol, timeframe, model, leverage } = wish;
  const { name, revision } = draft;
  const [from, to] = [toIso(testerDay(wish.from)), toIso(testerDay(wish.to))];
  const settings: TestSettings = {
    ...{ balance: wish.deposit, costs: true, spread_points: null, slippage_points: 0, commission_per_lot: 0 },
    ...{ apply_limits: false, digits: 0, tester: { draft_id, from, to, model, leverage } },
  };
  store.insert(actor, {
    ...{ id, jobId, kind: 'tester', name, revision, symbol, timeframe, settings },
    ...{ params: wish.inputs, accountId: NO_ACCOUNT, currency: TEST_CURRENCY, notes: NOTES },
  });

  return async (html: string) => {
    const [{ readReport }, { resultsOf }] = await Promise.all([import('./report'), import('./test-results')]);
    const read = readReport(html, TEST_CURRENCY);
    const { report, digits, commissionPerLot, notes } = resultsOf(read, fromIso(to));
    store.update(id, { settings: { ...settings, digits, commission_per_lot: commissionPerLot }, notes });
    await saveReport(store, id, report);
    const curve = downsample(balanceCurve(report.trades, read.deposit.balance), JOB_CURVE_POINTS);
    return {
      backtest_id: id,
      revision,
      currency: TEST_CURRENCY,
      performance: report.results.performance,
      balance_curve: curve.map((point) => pointView(point, TEST_CURRENCY)),
      reported: read.reported,
    };
  };
}
