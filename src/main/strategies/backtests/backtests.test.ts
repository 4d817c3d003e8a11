import { expect, test } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import { sum } from '#shared/money';
import { startRig } from '../../../../tests/support/rig';
import {
  allowTimeForBacktests,
  backtest,
  importBars,
  ON_EURUSD,
  randomWalk,
  saveStrategy,
  strategyThat,
} from '../../../../tests/support/strategies';

allowTimeForBacktests();

test('the starters run on the practice account with nothing imported, and a run repeats exactly', async () => {
  const rig = await startRig();
  const { agent, trader } = rig;
  const from = '2025-11-01';
  const first = await backtest(rig, { from });
  expect(first).toMatchObject({
    state: 'done',
    coverage: { source: 'simulated', bars: 74 * 24, warm_up_bars: 1000, finer: { timeframe: 'M1' }, gap_count: 0 },
  });
  expect(first.notes[0]).toContain('simulated prices');
  expect(Object.keys(first.results?.monthly_returns ?? {}).slice(0, 3)).toEqual(['2025-11', '2025-12', '2026-01']);
  expect((await backtest(rig, { from })).results).toEqual(first.results);
  for (const strategy_id of ['str_channel-breakout', 'str_trend-pullback']) {
    expect((await backtest(rig, { strategy_id, from })).score?.trades).toBeGreaterThan(3);
  }

  const backtest_id = first.id;
  const page = await agent('list_backtest_trades', { backtest_id, limit: 5 });
  const rest = await agent('list_backtest_trades', { backtest_id, limit: 200, cursor: page.next_cursor ?? '' });
  expect(rest.trades[0]?.number).toBe(6);
  expect(sum([...page.trades, ...rest.trades], (trade) => trade.net_pnl)).toBeCloseTo(first.score?.net_profit ?? 0, 2);
  expect((await trader('get_backtest_series', { backtest_id })).curve.at(-1)?.[1]).toBeCloseTo(
    100_000 + (first.score?.net_profit ?? 0),
    2,
  );
  const chart = await trader('get_backtest_chart', { backtest_id, trade_number: 6 });
  expect(chart.trades).toContainEqual(rest.trades[0]);
  expect(chart.candles.map(([time]) => time)).toContain(rest.trades[0]?.opened_at);

  const estimate = await agent('estimate_challenge', { backtest_id, risk_percents: [0.5, 3] });
  expect(estimate).toMatchObject({ tested_risk_percent: 0.5, odds: [{ risk_percent: 0.5 }, { risk_percent: 3 }] });
  expect(estimate.odds[1]?.unfinished_percent).toBeLessThan(estimate.odds[0]?.unfinished_percent ?? 0);
  await expect(agent('estimate_challenge', { backtest_id, preset: 'alpha_capital' })).rejects.toThrow(/target_percent/);
  const futures = await agent('estimate_challenge', { backtest_id, preset: 'apex_eod_50k', risk_percents: [1] });
  expect(futures.assumptions.join('\n')).toMatch(
    /drawdown of 2,000.00 USD.*ends the day.*Apex bans.*second-hand.*not a future.*trades were open past 16:59/s,
  );

  await trader('delete_backtest', { backtest_id });
  await expect(agent('get_backtest', { backtest_id })).rejects.toThrow(/list_backtests/);
  expect((await agent('list_backtests', { strategy_id: 'str_ema-cross' })).backtests).toMatchObject([
    { grade: first.verdict?.grade },
  ]);
});

test('sweeps rank in sample, test out of sample, and do not depend on the number of processes', async () => {
  const rig = await startRig();
  await importBars(rig, randomWalk(3000));
  const ranges = { fast: [5, 10, 15], slow: { min: 20, max: 60, step: 20 }, sides: [] };
  const sweep = async (input: Partial<Arguments<'run_sweep'>>) =>
    (await rig.agent('run_sweep', { strategy_id: 'str_ema-cross', ...ON_EURUSD, ranges, ...input })).backtest;

  const grid = await sweep({ fitness: 'sharpe', processes: 2 });
  const sharpes = grid.sweep?.best.map(({ in_sample }) => in_sample?.sharpe ?? 0) ?? [];
  expect(grid.sweep?.runs).toBe(27);
  expect(sharpes).toEqual(sharpes.toSorted((a, b) => b - a));
  expect((await rig.trader('get_backtest_series', { backtest_id: grid.id })).runs).toHaveLength(27);
  const [winner] = grid.sweep?.folds ?? [];
  expect((await backtest(rig, { params: winner?.params, to: winner?.to })).score).toEqual(winner?.in_sample);
  expect((await backtest(rig, { params: winner?.params, from: winner?.to })).score).toEqual(winner?.out_of_sample);

  const walk = { method: 'genetic', max_runs: 16, validation: 'walk_forward', folds: 3 } as const;
  const alone = (await sweep({ ...walk, processes: 1 })).sweep;
  expect((await sweep({ ...walk, processes: 2 })).sweep).toEqual(alone);
  expect(alone?.folds.slice(1).map(({ to }) => to)).toEqual(
    alone?.folds.slice(0, -1).map((fold) => fold.out_of_sample_to),
  );

  await expect(sweep({ ranges: { fats: [1] } })).rejects.toThrow(/Did you mean fast/);
  await expect(sweep({ ranges: { fast: [1] } })).rejects.toThrow(/at least 5/);
  await expect(sweep({ ranges: { risk: { min: 0.1, max: 2, step: 1e-9 } } })).rejects.toThrow(/larger step/);
  await expect(backtest(rig, { from: '2030-01-01' })).rejects.toThrow(/no closed H1 bars/);
  await expect(backtest(rig, { timeframe: 'M5' })).rejects.toThrow(/higher timeframe/);

  const strategy_id = await saveStrategy(
    rig,
    strategyThat('if (params.size === 2) throw new Error("Two."); while (params.size === 3) {}'),
  );
  expect((await sweep({ strategy_id, ranges: { size: [1, 2] } })).notes[0]).toMatch(/1 runs failed.*Line 5: Two/);
  const { job_id, id } = await sweep({ strategy_id, ranges: { size: [3] }, wait_seconds: 0 });
  await rig.agent('cancel_job', { job_id });
  await expect
    .poll(async () => (await rig.agent('get_backtest', { backtest_id: id })).backtest.state)
    .toBe('cancelled');
});
