import { resolveParams } from '#engine/strategy/definition';
import type { CallContext, Input } from '#shared/catalogue';
import type { SweepRun, TestInput } from '#shared/catalogue/backtests';
import { underpaymentIn } from '#shared/underpayment';
import { fromIso } from '#shared/units';
import type { JobContext } from '../../platform/jobs/jobs';
import type { Children } from '../code/sandbox/children';
import type { Strategies } from '../code/strategies';
import type { StrategyEvidence } from './evidence/evidence';
import type { Launcher } from './launcher';
import { type Pool, poolSize, withPool } from './pool';
import { saveReport } from './save-report';
import { type SetupNeeds, setUp } from './setup';
import type { BacktestStore } from './store';
import { RUN_DEADLINE_MS, sweep, winnersCurve } from './sweep';
import { type Fold, foldsOf, planSearch } from './sweep-plan';

interface Needs extends SetupNeeds {
  strategies: Strategies;
  children: Children;
  store: BacktestStore;
  launcher: Launcher;
  evidence: StrategyEvidence;
}

export type StrategyTest = TestInput &
  Pick<
    Input<'run_sweep'>,
    'strategy_id' | 'revision' | 'params' | 'symbol' | 'other_symbols' | 'timeframe' | 'account_id'
  >;

export function strategyRuns(needs: Needs) {
  const { strategies, children, store, launcher, evidence } = needs;

  /** Checks all that can be checked before a job starts. */
  async function prepare(input: StrategyTest) {
    const strategy = strategies.pinned(input.strategy_id, input.revision);
    const build = await strategies.build(strategy);
    const { manifest } = build;
    const setup = await setUp(needs, { ...input, declared: manifest.symbols });
    const params = resolveParams(manifest, input.params);
    const subject = {
      name: strategy.name,
      strategyId: strategy.id,
      sessionId: null,
      revision: strategy.revision,
      params,
    };

    async function inPool(
      id: string,
      { signal, progress }: JobContext,
      size: number,
      work: (pool: Pool) => Promise<void>,
    ) {
      progress(null, 'Reading bars');
      await withPool({ children, size, build, setup, signal }, (pool) => {
        store.update(id, { coverage: pool.coverage, notes: pool.notes.concat(underpaymentIn(pool.coverage) ?? []) });
        progress(0, 'Testing');
        return work(pool);
      });
    }
    return { setup, manifest, params, subject, inPool };
  }

  return {
    async run(input: StrategyTest, context: CallContext) {
      const { setup, params, subject, inPool } = await prepare(input);
      return launcher.launch(
        { ...subject, kind: 'single' },
        setup,
        { ...context, seconds: input.wait_seconds },
        (id, job) =>
          inPool(id, job, 1, async ({ sandboxes: [sandbox] }) => {
            const trial = { params, from: setup.from, to: setup.to };
            const report = await sandbox.call('report', trial, {
              deadlineMs: RUN_DEADLINE_MS,
              onProgress: job.progress,
            });
            evidence.recordRun(store.get(id), report.trades);
            await saveReport(store, id, report);
          }),
      );
    },

    async sweep(wish: Input<'run_sweep'>, context: CallContext) {
      const { setup, manifest, params, subject, inPool } = await prepare(wish);
      const { axes, runs } = planSearch(manifest, wish);
      return launcher.launch(
        { ...subject, kind: 'sweep' },
        setup,
        { ...context, seconds: wish.wait_seconds },
        (id, job) =>
          inPool(id, job, poolSize(runs, wish.processes), async ({ sandboxes, coverage }) => {
            const covered = { from: fromIso(coverage.from), to: fromIso(coverage.to) };
            const folds = foldsOf(wish, covered, setup.timeframe, setup.source.zone);
            const total = runs * folds.length;
            let done = 0;
            const onRun = () => job.progress(++done / total, `Run ${Math.min(done, total)} of ${total}`);
            const swept = await sweep(sandboxes, { wish, params, axes, folds, onRun });
            await evidence.recordSweep(store.get(id), swept.sightings);
            const curve = await winnersCurve(sandboxes[0], swept.runs[0] as SweepRun, folds.at(-1) as Fold);
            await store.writeList(id, 'curve', curve);
            await store.writeList(id, 'runs', swept.runs);
            store.update(id, { sweep: swept.summary, notes: swept.notes });
          }),
      );
    },
  };
}
