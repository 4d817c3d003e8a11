import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import { fromIso, HOUR_MS, toIso } from '#shared/units';
import { exportedBars } from '../../../../../tests/support/files';
import { gateStudy } from '../../../../../tests/support/gate-study';
import { ECHO, PLANTED_LAG, walkWithEdge } from '../../../../../tests/support/planted-edge';
import { startRig } from '../../../../../tests/support/rig';
import {
  allowTimeForBacktests,
  backtest,
  importBars,
  ON_EURUSD,
  saveStrategy,
  WALK_START,
} from '../../../../../tests/support/strategies';
import { isCopy, printOf } from './likeness';

allowTimeForBacktests();

const hour = (count: number) => toIso(fromIso(WALK_START) + count * HOUR_MS);
const CHEAP = { spread_points: 0, slippage_points: 0, commission_per_lot: 0, apply_limits: false };
const PLANTED = { lag: PLANTED_LAG };

/** 600 bars, of which a sweep holds out the last 180. */
async function studyOf(edgeAt: (index: number) => number) {
  const rig = await startRig();
  await importBars(rig, walkWithEdge(600, 3, edgeAt));
  const strategy_id = await saveStrategy(rig, ECHO);
  const wish = { strategy_id, ...ON_EURUSD };
  return {
    ...rig,
    rig,
    strategy_id,
    run: (input: Partial<Arguments<'run_backtest'>>) =>
      backtest(rig, { ...wish, ...CHEAP, wait_seconds: 200, ...input }),
    sweep: async (input: Partial<Arguments<'run_sweep'>> = {}) => {
      const ranges = { lag: { min: 12, max: 23, step: 1 } };
      return (await rig.agent('run_sweep', { ...wish, ...CHEAP, ranges, processes: 1, wait_seconds: 200, ...input }))
        .backtest;
    },
    live: (input: Partial<Arguments<'deploy_strategy'>>) =>
      rig.agent('deploy_strategy', { ...wish, mode: 'live', ...input }),
    verdictOf: async ({ id }: { id: string }) =>
      (await rig.agent('get_backtest', { backtest_id: id })).backtest.verdict,
  };
}

test('a winner that failed its holdout stays out, however it is dressed up, until the trader overrides that', async () => {
  const study = await studyOf((index) => (index < 420 ? 0.5 : -0.2));
  const { rig, agent, trader, strategy_id, run, sweep, live, verdictOf } = study;
  const refusal = async (input: Parameters<typeof live>[0]) => (await live(input)).failed_conditions;
  const FOR_ITS_VERDICT = [{ condition: 'verdict', message: expect.stringContaining('failed on bars that did not') }];

  const swept = await sweep();
  const heldOut = swept.sweep?.best[0]?.out_of_sample;
  const failed = {
    grade: 'failed',
    blocks_live: true,
    unseen: { trades: heldOut?.trades, profit_factor: heldOut?.profit_factor },
  };
  expect(swept.verdict).toMatchObject({ ...failed, params: PLANTED, variants_tried: 12 });
  expect(swept.notes).toContain(swept.verdict?.summary);
  const { curve } = await trader('get_backtest_series', { backtest_id: swept.id });
  expect(fromIso(curve.at(-1)?.[0] ?? '')).toBeGreaterThan(fromIso(hour(599)));

  const rerun = await run({ params: PLANTED });
  expect(rerun.score?.profit_factor).toBeGreaterThan(1.5);
  expect(rerun.verdict).toMatchObject({ ...failed, variants_tried: 12, overall: { trades: rerun.score?.trades } });
  expect(await refusal({ params: PLANTED })).toMatchObject(FOR_ITS_VERDICT);
  const estimate = await agent('estimate_challenge', { backtest_id: rerun.id, risk_percents: [0.5] });
  expect(estimate).toMatchObject({ verdict: { grade: 'failed' }, odds: [{ pass_percent: 0 }] });
  expect(estimate.assumptions[0]).toContain(`profit factor of ${heldOut?.profit_factor?.toFixed(2)}`);

  // A database of an earlier format has the tests and none of the evidence.
  const sqlite = new Sqlite(rig.databasePath);
  sqlite.exec('delete from looks; delete from tested_revisions');
  sqlite.close();
  await rig.restart();
  expect(await verdictOf(rerun)).toEqual({
    ...rerun.verdict,
    unseen: { ...rerun.verdict?.unseen, deflated_sharpe_percent: null },
  });

  await trader('delete_backtest', { backtest_id: swept.id });
  expect((await run({ params: PLANTED, to: hour(420) })).verdict).toMatchObject({
    ...failed,
    overall: { to: hour(600) },
  });
  expect((await sweep({ ranges: { lag: [PLANTED_LAG] }, to: hour(420) })).verdict?.grade).toBe('failed');
  expect(await refusal({ params: PLANTED })).toMatchObject(FOR_ITS_VERDICT);

  await agent('write_strategy', { strategy_id, source: `// Improved\n${ECHO}` });
  expect((await run({ params: PLANTED })).verdict).toMatchObject({ grade: 'failed', variants_tried: 12 });
  const copy = await saveStrategy(
    rig,
    ECHO.replaceAll('lag', 'delay').replaceAll('back', 'n').replace('0.005', '0.006'),
  );
  const copied = { strategy_id: copy, params: { delay: PLANTED_LAG, lots: 0.9 } };
  expect((await run(copied)).verdict).toMatchObject({ grade: 'failed', variants_tried: 13 });
  expect(await refusal(copied)).toMatchObject(FOR_ITS_VERDICT);

  const pound = exportedBars(
    walkWithEdge(600, 4, () => 0.3),
    { start: WALK_START, minutes: 60 },
  );
  await trader('import_history', { path: rig.folder.write('pound.csv', pound), symbol: 'GBPUSD' });
  const inBasket = await run({ params: PLANTED, symbol: 'GBPUSD', other_symbols: ['EURUSD'] });
  expect(inBasket.verdict).toMatchObject({ grade: 'failed', variants_tried: 14 });

  const override = { backtest_id: rerun.id };
  await expect(agent('override_verdict', override)).rejects.toThrow();
  await trader('override_verdict', override);
  await trader('override_verdict', { ...override, overridden: false });
  expect(await refusal({ params: PLANTED, revision: 1 })).toMatchObject(FOR_ITS_VERDICT);
  await trader('override_verdict', override);
  expect(await verdictOf(rerun)).toMatchObject({ grade: 'failed', overridden: true, blocks_live: false });
  expect(await refusal({ params: PLANTED, revision: 2 })).toMatchObject(FOR_ITS_VERDICT);
  const session_id = (await live({ params: PLANTED, revision: 1 })).deployment?.session_id ?? '';

  await trader('override_verdict', { ...override, overridden: false });
  await agent('pause_session', { session_id });
  await agent('start_session', { session_id });
  await agent('stop_session', { session_id });
  await expect(agent('start_session', { session_id })).rejects.toThrow(/no longer qualifies.*failed on bars/);
});

test('single backtests count like a sweep, and bars beyond them all are a test of the choice', async () => {
  const { trader, run, live, verdictOf } = await studyOf((index) => (index < 420 ? 0.5 : -0.6));
  const chosen = await run({ params: PLANTED, to: hour(420) });
  expect(chosen.verdict).toMatchObject({ grade: 'sound', variants_tried: 1, unseen: null, neighbours: null });
  for (const lag of [PLANTED_LAG - 1, PLANTED_LAG + 1]) await run({ params: { lag }, to: hour(420) });
  expect(await verdictOf(chosen)).toMatchObject({
    grade: 'fragile',
    variants_tried: 3,
    neighbours: { tried: 2, held: 0 },
  });

  await trader('override_verdict', { backtest_id: chosen.id });
  const later = await run({ params: PLANTED });
  expect(later.verdict).toMatchObject({
    grade: 'failed',
    overridden: false,
    unseen: { from: hour(420), to: hour(600) },
  });
  expect((await live({ params: PLANTED })).status).toBe('refused');
});

test('the only variant tried is judged by the thresholds, on every period that it was tested on', async () => {
  const { run, live } = await studyOf((index) => (index < 200 ? 0.3 : -0.3));
  const whole = await run({ params: PLANTED });
  expect(whole.verdict).toMatchObject({ grade: 'losing', blocks_live: false });
  await run({ params: PLANTED, to: hour(200) });
  expect((await live({ params: PLANTED })).failed_conditions).toMatchObject([
    { condition: 'verdict', message: expect.stringContaining(`profit factor is ${whole.score?.profit_factor}`) },
  ]);
});

test.each([0, 1])('a spread of %d and no commission do not clear a loss at real costs', async (spread_points) => {
  const { run, live } = await studyOf(() => 0.2);
  expect((await run({ params: PLANTED, spread_points: 20 })).verdict?.grade).toBe('losing');
  const cheap = await run({ params: PLANTED, spread_points });
  expect(cheap.score?.profit_factor).toBeGreaterThan(1.5);
  expect(cheap.verdict?.grade).toBe('losing');
  expect((await live({ params: PLANTED })).failed_conditions).toMatchObject([{ condition: 'verdict' }]);
});

test('a backtest at token costs says so, and qualifies only by the trader’s override or beside a fair one', async () => {
  const { run, live, trader } = await studyOf(() => 0.5);
  // A lot of EURUSD pays 10 USD for these bars' spread, and 7 USD in commission.
  const token = { params: PLANTED, spread_points: 1, commission_per_lot: 0.25 };
  const cheap = await run(token);
  const warning = expect.stringContaining('paid only 8%');
  expect(cheap.notes).toContainEqual(warning);
  expect((await live({ params: PLANTED })).failed_conditions).toMatchObject([
    { condition: 'verdict', message: warning, underpaid: true },
  ]);

  await trader('override_verdict', { backtest_id: cheap.id });
  await trader('stop_deployment', { deployment_id: (await live({ params: PLANTED })).deployment?.id ?? '' });
  await trader('override_verdict', { backtest_id: cheap.id, overridden: false });

  const fair = await run({ params: PLANTED, spread_points: 10 });
  expect(fair.coverage?.costs_paid_percent).toBe(58);
  await run(token);
  expect((await live({ params: PLANTED })).deployment?.backtest_id).toBe(fair.id);
});

test('the trader is told once when later tests turn against a live deployment, which runs on', async () => {
  const { run, live, agent, trader, rig } = await studyOf((index) => (index < 300 ? 0.5 : -0.6));
  const fair = { params: PLANTED, spread_points: 10 };
  const warnings = async () =>
    (await trader('list_messages', { category: 'risk' })).messages.filter(({ title }) => title.includes('qualify'));
  await run({ ...fair, to: hour(300) });
  const deployment_id = (await live({ params: PLANTED })).deployment?.id ?? '';
  await live({ params: PLANTED, mode: 'virtual' });
  await run({ ...fair, to: hour(290) });
  expect(await warnings()).toEqual([]);

  await run(fair);
  await rig.restart();
  await run(fair);
  expect(await warnings()).toMatchObject([
    { severity: 'warning', body: expect.stringContaining('its profit factor is 0.') },
  ]);
  expect((await agent('get_deployment', { deployment_id })).deployment.state).toBe('running');
});

test('a real edge clears another variant’s failure by a walk-forward, and loses nothing when that is repeated', async () => {
  const { sweep } = await studyOf(() => 0.4);
  const costs = { spread_points: 10 };
  expect((await sweep({ ranges: { lag: [3, 4] }, ...costs })).verdict?.grade).toBe('failed');
  const again = () => sweep({ ranges: { lag: [16, PLANTED_LAG] }, validation: 'walk_forward', folds: 5, ...costs });
  const cleared = {
    grade: 'sound',
    reasons: expect.arrayContaining([expect.stringContaining('3 variants were compared')]),
  };
  expect((await again()).verdict).toMatchObject(cleared);
  expect((await again()).verdict).toMatchObject(cleared);
});

test('an edge that lasts through a walk-forward goes live, and a runner-up is known to be a pick', async () => {
  const { run, sweep, live, agent } = await studyOf(() => 0.4);
  const swept = await sweep({ validation: 'walk_forward' });
  const unseenTrades = swept.sweep?.folds.reduce((count, fold) => count + (fold.out_of_sample?.trades ?? 0), 0);
  expect(swept.verdict).toMatchObject({ grade: 'sound', unseen: { trades: unseenTrades } });
  const rerun = await run({ params: PLANTED, spread_points: 10 });
  expect(
    (await agent('estimate_challenge', { backtest_id: rerun.id, risk_percents: [0.5] })).odds[0]?.pass_percent,
  ).toBeGreaterThan(90);
  expect((await live({ params: PLANTED })).status).toBe('deployed');

  const byHoldout = swept.sweep?.best
    .slice(1)
    .sort((a, b) => (b.out_of_sample?.net_profit ?? 0) - (a.out_of_sample?.net_profit ?? 0))[0];
  const picked = await run({ params: byHoldout?.params, from: swept.sweep?.folds.at(-1)?.to });
  expect(picked.score?.net_profit).toBeGreaterThan(0);
  expect(picked.verdict?.blocks_live).toBe(true);
});

test('the starters are not copies of each other, and stay themselves through an edit', () => {
  const sources = ['ema-cross', 'channel-breakout', 'trend-pullback'].map((name) =>
    readFileSync(`resources/strategies/${name}.ts`, 'utf8'),
  );
  const copies = (source: string) => sources.map((other) => isCopy(printOf(source).phrases, printOf(other).phrases));
  const edited = sources.map((source) => source.replace('return () => {', 'return () => { if (bars.hour < 7) return;'));
  expect(edited.map(copies)).toEqual([
    [true, false, false],
    [false, true, false],
    [false, false, true],
  ]);
});

test('a copy is known with filters added to it, and without its semicolons', () => {
  const filters = `const atr = bars.atr(14), trend = bars.close.ema(200);
    return () => {
      if (!atr.isReady || atr.value > 0.01 || Math.abs(bars.close.value - trend.value) > 1) return;
      if (bars.hour >= 22 && bars.weekday === 5) return;`;
  for (const copy of [ECHO.replace('return () => {', filters), ECHO.replaceAll(';', '')])
    expect(isCopy(printOf(ECHO).phrases, printOf(copy).phrases)).toBe(true);
});

test('the gate stops the lucky winners that its thresholds let through, and passes a planted edge', async () => {
  const [lucky, planted] = [await gateStudy(5, 0), await gateStudy(5, 0.25)];
  expect(lucky.byThresholds).toBeGreaterThan(50);
  expect(lucky.passed).toBeLessThanOrEqual(10);
  expect(planted.passed).toBeGreaterThanOrEqual(70);
});
