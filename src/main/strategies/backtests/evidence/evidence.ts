import { and, eq, isNotNull, notExists, or } from 'drizzle-orm';
import type { TestedTrade } from '#engine/backtest/trade-record';
import type { Handlers } from '#shared/catalogue';
import type { TestSettings } from '#shared/catalogue/backtests';
import type { ParamValues } from '#shared/catalogue/strategies';
import { GRADES, type Grade, type Verdict } from '#shared/catalogue/verdict';
import { AppError } from '#shared/errors';
import { underpaymentIn } from '#shared/underpayment';
import { fromIso } from '#shared/units';
import { storedValuesByKey } from '../../../platform/db/stored-value';
import type { Uses } from '../../../platform/events/foundation';
import { inTurns } from '../../../platform/runtime/in-turns';
import type { Strategies } from '../../code/strategies';
import type { Evidence } from '../../deployments/live-gate';
import type { Placement } from '../../deployments/store';
import type { BacktestStore } from '../store';
import { type Backtest, backtests } from '../tables';
import { otherSymbolsOf } from '../views';
import { findingsOn } from './findings';
import { createLedger, type Dossier } from './ledger';
import { sightingsOfRun, sightingsOfStoredSweep } from './sightings';
import { looks, type Sighting } from './tables';
import { verdictOn } from './verdict';

/** Written at a time, between which the app does its other work. */
const BATCH = 1000;

/** Costs that were each set to nothing are as good as off. */
const paysCosts = ({ costs, spread_points, slippage_points, commission_per_lot }: TestSettings) =>
  costs && [spread_points, slippage_points, commission_per_lot].some((cost) => cost !== 0);

interface Needs extends Uses<'db' | 'changes'> {
  store: BacktestStore;
  strategies: Pick<Strategies, 'at'>;
}

export type StrategyEvidence = ReturnType<typeof createEvidence>;

/** Keeps what each strategy's tests showed, and judges a backtest or a sweep's winner by all of it. */
export function createEvidence({ db, changes, store, strategies }: Needs) {
  const ledger = createLedger(db, (id, revision) => strategies.at(id, revision).source);
  /** The grade that the trader accepted. */
  const overrides = storedValuesByKey<Grade | false>(db, false);

  function dossierOf(backtest: Backtest): Dossier {
    const { id, strategyId, coverage, settings } = backtest;
    if (strategyId === null || !coverage) throw new Error(`${id} is no test of a strategy that has read its bars`);
    const symbols = [backtest.symbol, ...otherSymbolsOf(backtest)];
    return ledger.open({
      ...backtest,
      strategyId,
      symbols,
      simulated: coverage.source === 'simulated',
      costs: paysCosts(settings) && !underpaymentIn(coverage),
    });
  }

  function recordRun(backtest: Backtest, trades: readonly TestedTrade[]): void {
    const dossier = dossierOf(backtest);
    const { from = '', to = '' } = backtest.coverage ?? {};
    dossier.add(sightingsOfRun(backtest, { from: fromIso(from), to: fromIso(to) }, trades, dossier.reach()));
  }

  /** The variant that a completed test is about. */
  function subjectOf(backtest: Backtest) {
    const { strategyId, revision, results, sweep, coverage } = backtest;
    const params: ParamValues | undefined = results ? backtest.params : sweep?.best[0]?.params;
    if (strategyId === null || !coverage || !params) return null;
    const dossier = dossierOf(backtest);
    const prices = coverage.source === 'simulated' ? 'simulated' : 'real';
    const key = ['verdict-override', strategyId, revision, prices, dossier.variantOf(params)].join(':');
    return { dossier, params, override: overrides(key) };
  }

  function verdictOf(backtest: Backtest): Verdict | null {
    const subject = subjectOf(backtest);
    const findings = subject && findingsOn(subject.dossier, subject.params);
    if (!findings) return null;
    const verdict = verdictOn(findings);
    const accepted = subject.override.get();
    const overridden = accepted !== false && GRADES.indexOf(verdict.grade) >= GRADES.indexOf(accepted);
    return { ...verdict, blocks_live: verdict.blocks_live && !overridden, overridden, params: subject.params };
  }

  const handlers: Handlers<'override_verdict'> = {
    override_verdict({ backtest_id, overridden }, { actor }) {
      const backtest = store.get(backtest_id);
      const verdict = verdictOf(backtest);
      if (!verdict) throw new AppError('conflict', 'Only a strategy’s completed backtest or sweep has a verdict.');
      const { name, revision, symbol, timeframe } = backtest;
      const { grade, params } = verdict;
      changes.commit(() => {
        subjectOf(backtest)?.override.set(overridden && grade);
        const action = overridden ? 'backtest.verdict_overridden' : 'backtest.override_withdrawn';
        changes.record(actor, action, backtest_id, { name, revision, symbol, timeframe, params, grade });
      });
      return {};
    },
  };

  return {
    handlers,
    verdictOf,
    recordRun,

    /** A placement's completed single backtests, newest first. */
    forGate: (placement: Placement): Evidence[] =>
      store.evidenceFor(placement).map((tested) => ({ ...tested, verdict: () => verdictOf(store.get(tested.id)) })),

    async recordSweep(backtest: Backtest, sightings: readonly Sighting[]): Promise<void> {
      const dossier = dossierOf(backtest);
      await inTurns(sightings, BATCH, (some) => dossier.add(some));
    },

    /** Enters the tests that an earlier format stored, in the order in which they ran. */
    catchUp(): void {
      const isEntered = db.select({ seq: looks.seq }).from(looks).where(eq(looks.backtestId, backtests.id));
      const isComplete = or(isNotNull(backtests.results), isNotNull(backtests.sweep));
      const missing = db
        .select({ id: backtests.id })
        .from(backtests)
        .where(and(isNotNull(backtests.strategyId), isNotNull(backtests.coverage), isComplete, notExists(isEntered)))
        .orderBy(backtests.seq)
        .all();
      for (const { id } of missing) {
        const backtest = store.get(id);
        const { sweep, settings } = backtest;
        if (sweep) dossierOf(backtest).add(sightingsOfStoredSweep(sweep, store.readList(id, 'runs'), settings.balance));
        else recordRun(backtest, store.readList(id, 'trades'));
      }
    },
  };
}
