import { expect, test } from 'vitest';
import { MINUTE_MS } from '#shared/units';
import { hour } from '../../../../tests/support/parted-deployment';
import { startRig } from '../../../../tests/support/rig';
import {
  allowTimeForBacktests,
  importBars,
  ON_EURUSD,
  randomWalk,
  saveStrategy,
  strategyThat,
} from '../../../../tests/support/strategies';

allowTimeForBacktests();

test('virtual deployments each have a balance of their own, so each makes its backtest’s trades', async () => {
  const rig = await startRig();
  const { agent, trader } = rig;
  await importBars(rig, randomWalk(24));
  const source = strategyThat('trade.closeAll(); trade.buy({ riskPercent: params.size / 5, stopDistance: 0.003 });');
  const wish = { strategy_id: await saveStrategy(rig, source), ...ON_EURUSD };
  await trader('start_replay', { from: hour(4), paused: true });
  const deployed = [];
  for (const size of [1, 2]) deployed.push((await agent('deploy_strategy', { ...wish, params: { size } })).deployment);
  await trader('step_replay', { bars: 12 });

  for (const deployment of deployed) {
    const ids = { deployment_id: deployment?.id ?? '' };
    expect(await agent('compare_deployment', ids)).toMatchObject({ paired_trades: 11, difference: 0, pairs: [] });
    const { pnl } = await agent('get_deployment', ids);
    const { account } = await agent('get_dashboard_summary', { session_id: deployment?.session_id });
    expect(account?.balance).toBeCloseTo(100_000 + pnl.realized, 2);
    const own = { session_id: deployment?.session_id };
    expect(await agent('get_risk_status', own)).toMatchObject({ ...own, balance: account?.balance, open_positions: 1 });
    expect((await agent('get_watermarks', own)).balance).toBe(account?.balance);
  }
  expect((await agent('get_account_info', { mode: 'virtual' })).balance).toBe(100_000);
  expect((await agent('list_positions', { mode: 'virtual' })).positions).toHaveLength(2);
  const chart = (mode: 'live' | 'virtual') => agent('render_chart', { ...ON_EURUSD, mode });
  expect((await chart('virtual')).images).not.toEqual((await chart('live')).images);
  await trader('change_trade', { action: 'close_all', mode: 'virtual' });
  expect((await agent('list_active_trades', {})).trades).toEqual([]);
});

test('a deployment keeps to its run: it waits out a replay, and ends with its own replay or a reset', async () => {
  const rig = await startRig();
  const { agent, trader } = rig;
  await importBars(rig, randomWalk(24), 1);
  const source = strategyThat('if (trade.isFlat) trade.buy({ lots: 0.1, stopDistance: 0.01 }); else trade.closeAll();');
  const wish = { strategy_id: await saveStrategy(rig, source), symbol: 'EURUSD', timeframe: 'M1' } as const;
  const deploy = async () => (await agent('deploy_strategy', wish)).deployment;
  const found = (deployment: { id: string } | null) => agent('get_deployment', { deployment_id: deployment?.id ?? '' });

  const simulated = await deploy();
  for (const count of [1, 2]) {
    rig.clock.sleep(MINUTE_MS - 1000);
    await rig.clock.advance(1000);
    await expect
      .poll(async () => (await found(simulated)).signals.filter(({ fate }) => fate === 'done'), { timeout: 60_000 })
      .toHaveLength(count);
  }
  expect(await agent('compare_deployment', { deployment_id: simulated?.id ?? '' })).toMatchObject({
    paired_trades: 1,
    causes: { other: 0 },
  });

  await trader('start_replay', { from: '2025-03-03T00:05:00Z', paused: true });
  await expect(agent('start_session', { session_id: simulated?.session_id ?? '' })).rejects.toThrow(/simulated market/);
  const replayed = await deploy();
  await trader('step_replay', { bars: 4 });
  expect(await found(simulated)).toMatchObject({
    deployment: { state: 'paused', feed: 'simulated' },
    signals: [{}, {}],
  });

  await trader('stop_replay', {});
  expect(await found(replayed)).toMatchObject({
    deployment: { state: 'completed', state_reason: 'Its replay has ended.', feed: 'replay' },
    pnl: { closed_trades: 2 },
  });
  expect((await found(simulated)).deployment.state).toBe('running');
  await trader('reset_practice_account', {});
  expect((await found(simulated)).deployment.state_reason).toBe('The practice account was reset.');
});

test('a deployment that failed keeps its log, to the bar on which it threw', async () => {
  const rig = await startRig();
  const { agent, trader } = rig;
  await importBars(rig, randomWalk(12));
  await trader('start_replay', { from: hour(5), paused: true });
  const source = strategyThat(`log('Hour ' + bars.hour); if (bars.hour === 6) throw new Error('Six.');`);
  const { deployment } = await agent('deploy_strategy', { strategy_id: await saveStrategy(rig, source), ...ON_EURUSD });
  await trader('step_replay', { bars: 3 });
  await rig.restart();
  expect((await agent('get_deployment', { deployment_id: deployment?.id ?? '' })).log).toEqual([
    `${hour(6)} Hour 5`,
    `${hour(7)} Hour 6`,
    'It failed. Line 5: Six.',
  ]);
});
