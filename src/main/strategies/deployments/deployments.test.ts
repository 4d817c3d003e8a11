import { expect, test } from 'vitest';
import type { Mode } from '#shared/trading';
import { fromIso, HOUR_MS, toIso } from '#shared/units';
import { calendarWeek } from '../../../../tests/support/calendar';
import { type Rig, startRig } from '../../../../tests/support/rig';
import {
  allowTimeForBacktests,
  backtest,
  importBars,
  ON_EURUSD,
  randomWalk,
  saveStrategy,
  strategyThat,
  WALK_START,
} from '../../../../tests/support/strategies';

allowTimeForBacktests();

const hour = (count: number) => toIso(fromIso(WALK_START) + count * HOUR_MS);

const BUSY = `import { strategy } from 'countersign';
export default strategy({ timeframes: ['H4'],
  setup({ bars, timeframe, trade, symbol }) {
    const fast = bars.close.ema(2), slow = bars.close.ema(4), atr = bars.atr(5), trend = timeframe('H4').close.ema(5);
    let count = 0;
    return () => {
      const price = bars.close.value, range = atr.value;
      for (const position of trade.positions) {
        if (position.profit > 300 && position.lots > 2) trade.close(position, 1);
        trade.trail(position, position.side === 'buy' ? symbol.bid - range : symbol.ask + range);
      }
      if (fast.crossesBelow(slow)) trade.closeAll('buy');
      if (fast.crossesAbove(slow)) trade.buy({ riskPercent: 0.7, stopLoss: price - range, takeProfit: price + range });
      if (++count % 3 > 0) return;
      const level = price > trend.value ? { limit: price + range / 3 } : { stop: price - range / 3 };
      trade.sell({ ...level, riskPercent: 0.9, stopLoss: price + range, expiresInMinutes: 120 });
    };
  },
});`;

/** Backtests BUSY from hour 40 to `end`, then runs it on a stepped replay, and expects the very same trades. */
async function expectSameTrades(rig: Rig, end: number, mode: Mode) {
  const { agent, trader } = rig;
  await importBars(rig, randomWalk(2 * end), 30);
  const strategy_id = await saveStrategy(rig, BUSY);
  const tested = await backtest(rig, { strategy_id, from: hour(40), slippage_points: 0 });
  const expected = (await agent('list_backtest_trades', { backtest_id: tested.id, limit: 200 })).trades.filter(
    // The last bar's own exits look like the end of the test.
    ({ closed_at }) => closed_at < hour(end),
  );

  await trader('start_replay', { from: hour(40), paused: true });
  const { deployment } = await agent('deploy_strategy', { strategy_id, ...ON_EURUSD, mode });
  const { id: deployment_id = '', session_id = '' } = deployment ?? {};
  const bounds = { symbols: ['EURUSD'], max_lots: 50, max_trades_per_day: 1000, max_loss_per_day: 1e6, hours: 1 };
  if (mode === 'live') await trader('sign_mandate', { session_id, ...bounds });
  await trader('step_replay', { bars: 2 * (end - 40) });
  const made = rig.sql(
    `select side, entry_price, exit_price, profit + commission + swap as net, close_reason, opened_at, closed_at from trades
     where status = 'closed' and closed_at < ? and session_id = ? order by opened_at, entry_price`,
    fromIso(hour(end)),
    session_id,
  );
  expect(made).toEqual(
    expected
      .sort((a, b) => a.opened_at.localeCompare(b.opened_at) || a.entry_price - b.entry_price)
      .map(({ side, entry_price, exit_price, net_pnl, close_reason, opened_at, closed_at }) => ({
        ...{ side, entry_price, exit_price: expect.closeTo(exit_price, 4) },
        ...{ net: Math.round(net_pnl * 100), opened_at: fromIso(opened_at), closed_at: fromIso(closed_at) },
        close_reason: close_reason === 'protection' ? 'order' : close_reason,
      })),
  );
  expect((await agent('get_deployment', { deployment_id })).deployment.last_bar_closed_at).toBe(hour(end));
  const skipped = tested.results?.skipped_orders.map(({ code }) => code);
  return { reasons: expected.map(({ close_reason }) => close_reason), skipped, notes: tested.notes.join(' ') };
}

test('a virtual deployment on a stepped replay makes exactly the trades of its backtest', async () => {
  const { reasons, skipped } = await expectSameTrades(await startRig(), 260, 'virtual');
  expect(reasons.length).toBeGreaterThanOrEqual(50);
  expect(new Set(reasons).size).toBe(3);
  expect(skipped).toContain('daily_loss');
});

test('so does a live one under a news blackout and the account’s protections', async () => {
  const rig = await startRig();
  const { trader } = rig;
  const events = [52, 57, 75, 81, 86, 100, 105].map((count) => ({ date: hour(count) }));
  await trader('import_calendar', { content: calendarWeek(hour(48), events) });
  await trader('update_risk_settings', {
    news_blackout_impact: 'high',
    news_minutes_before: 20,
    news_minutes_after: 60,
  });
  await trader('set_protections', {
    ...{ on_breach: 'flatten', buffer_percent: 50, flatten_daily_at: '20:30' },
    ...{ before_news: 'flatten', news_lead_minutes: 10 },
  });
  await trader('set_live_thresholds', { min_trades: 1, min_profit_factor: 0, max_drawdown_percent: 100 });
  const { reasons, skipped, notes } = await expectSameTrades(rig, 120, 'live');
  expect(reasons).toContain('protection');
  expect(skipped).toEqual(expect.arrayContaining(['news_blackout', 'protection_due', 'daily_loss']));
  expect(notes).toMatch(/calendar covers the whole period.*protections acted/);
});

const BUYS = strategyThat(
  'trade.closeAll(); trade.buy({ lots: params.size, stopLoss: bars.close.value - 0.003, note: "Every bar." });',
);

test('live needs a qualifying backtest of that revision and those parameters, and then a card or a mandate', async () => {
  const rig = await startRig();
  const { agent, trader } = rig;
  await importBars(rig, randomWalk(20));
  const strategy_id = await saveStrategy(rig, BUYS);
  const wish = { strategy_id, ...ON_EURUSD, mode: 'live' } as const;
  const failed = async (more = {}) =>
    (await agent('deploy_strategy', { ...wish, ...more })).failed_conditions.map(({ condition }) => condition);

  expect(await failed()).toEqual(['backtest']);
  const free = await backtest(rig, { strategy_id, costs: false });
  expect((await agent('deploy_strategy', wish)).failed_conditions[0]?.backtest_id).toBe(free.id);
  await trader('set_live_thresholds', { min_trades: 30, min_profit_factor: 50, max_drawdown_percent: 0.01 });
  expect(await failed()).toEqual(['costs', 'trades', 'profit_factor', 'drawdown']);
  const lenient = { min_trades: 5, min_profit_factor: 0, max_drawdown_percent: 50 };
  await expect(agent('set_live_thresholds', lenient)).rejects.toThrow();
  await trader('set_live_thresholds', lenient);
  expect(await trader('get_live_thresholds', {})).toEqual(lenient);
  const qualifying = await backtest(rig, { strategy_id });
  expect(await failed({ params: { size: 2 } })).toEqual(['backtest']);
  expect(await failed({ timeframe: 'H4' })).toEqual(['backtest']);
  await agent('write_strategy', { strategy_id, source: `${BUYS}\n` });
  expect(await failed()).toEqual(['backtest']);

  await trader('start_replay', { from: hour(5), paused: true });
  const [first, second] = await Promise.all(
    [1, 2].map(() => agent('deploy_strategy', { ...wish, revision: 1, params: { size: 1 } })),
  );
  expect([first?.status, second?.status].sort()).toEqual(['already_deployed', 'deployed']);
  expect(second?.deployment).toMatchObject({ id: first?.deployment?.id, backtest_id: qualifying.id, state: 'running' });
  const { id: deployment_id = '', session_id = '' } = first?.deployment ?? {};
  await expect(agent('delete_strategy', { strategy_id })).rejects.toThrow(/stop_deployment/);

  await trader('step_replay', { bars: 2 });
  const { requests } = await agent('list_trade_requests', {});
  expect(requests).toMatchObject([{ status: 'awaiting_approval' }]);
  expect(rig.tap.sent).toEqual([]);
  expect((await agent('get_deployment', { deployment_id })).log.join()).toContain('still waits for the trader');
  await trader('decide_trade_request', { request_id: requests[0]?.request_id ?? '', decision: 'reject' });

  await trader('sign_mandate', {
    session_id,
    symbols: ['EURUSD'],
    max_lots: 1,
    max_trades_per_day: 5,
    max_loss_per_day: 2000,
    hours: 1,
  });
  await trader('step_replay', { bars: 2 });
  expect(rig.tap.sent.map(({ kind }) => kind)).toEqual(['open', 'close', 'open']);

  const stopped = await agent('stop_deployment', { deployment_id });
  expect(stopped).toMatchObject({
    deployment: { state: 'stopped', open_trades: 1 },
    notes: [expect.stringContaining('stay open')],
  });
  expect(await agent('stop_deployment', { deployment_id })).toEqual(stopped);
  await trader('step_replay', { bars: 1 });
  expect(rig.tap.sent).toHaveLength(3);
});

test('a deployment resumes after a restart, cannot be edited into a live one, and fails when its code throws', async () => {
  const rig = await startRig();
  const { agent, trader } = rig;
  await importBars(rig, randomWalk(20));
  await trader('start_replay', { from: hour(5), paused: true });
  const source = strategyThat(
    `if (bars.hour === 8) throw new Error('Eight.');\ntrade.buy({ lots: 0.1, stopLoss: 1.05 });`,
  );
  const { deployment } = await agent('deploy_strategy', { strategy_id: await saveStrategy(rig, source), ...ON_EURUSD });
  const { id: deployment_id = '', session_id = '' } = deployment ?? {};
  const state = async () => (await agent('list_deployments', {})).deployments[0];

  await rig.restart();
  await trader('step_replay', { bars: 1 });
  expect(await state()).toMatchObject({ id: deployment_id, state: 'running', mode: 'virtual', open_trades: 1 });

  await expect(agent('update_session', { session_id, mode: 'live' })).rejects.toThrow(/stays virtual/);
  const [trade] = (await agent('list_active_trades', { session_id })).trades;
  await trader('change_trade', { action: 'close', trade_id: trade?.trade_id ?? '' });
  await agent('update_session', { session_id, mode: 'live' });
  expect(await state()).toMatchObject({ state: 'failed', state_reason: expect.stringContaining('deployed virtual') });
  await agent('update_session', { session_id, mode: 'virtual' });
  await agent('start_session', { session_id });
  await trader('step_replay', { bars: 4 });
  expect(await state()).toMatchObject({ state: 'failed', state_reason: 'Line 5: Eight.', open_trades: 2 });
  expect(rig.tap.sent).toEqual([]);
});
