import { expect, test } from 'vitest';
import { startDesk } from '../../../../tests/support/desk';

/** A winner of 193 USD, then a loser of 307: one lot each, with 7 of commission. */
async function twoTrades() {
  const desk = await startDesk({ bars: [1.1021, 1.0992, 1.0992] });
  for (const _ of [1, 2]) {
    const trade_id = await desk.open({ stop_loss: 1.0971 });
    await desk.step();
    await desk.trader('change_trade', { action: 'close', trade_id });
  }
  return desk;
}

test('the dashboard, the periods, the curve and the breakdowns agree with the trades', async () => {
  const { agent, sessionId } = await twoTrades();
  const total = { trades: 2, net_pnl: -114 };
  expect(await agent('get_dashboard_summary', {})).toMatchObject({
    money: ['practice'],
    feeds: ['replay'],
    date: '2025-03-04',
    pnl: { today: total, this_week: total, all: total },
    account: { reachable: true, balance: 99_886 },
    performance: {
      win_rate_percent: 50,
      gross_profit: 196.5,
      gross_loss: -310.5,
      expectancy: -57,
      small_sample: true,
      balance_drawdown: { maximal: 307, maximal_percent: 0.31 },
    },
    notes: [],
  });
  const { periods } = await agent('get_account_performance', { timezone: 'Pacific/Pago_Pago' });
  expect(periods).toMatchObject([{ key: '2025-03-03', ...total }]);

  const curve = await agent('get_equity_timeseries', {});
  expect(curve.points.map(([, value]) => value)).toEqual([100_000, 99_996.5, 100_193, 100_189.5, 99_886]);
  const thinned = await agent('get_equity_timeseries', { max_points: 4 });
  expect(thinned.points.map(([, value]) => value)).toEqual([100_000, 100_193, 99_886]);
  expect(thinned.notes).toEqual([expect.stringContaining('3 of 5 points')]);

  expect(await agent('get_performance_breakdowns', {})).toMatchObject({
    symbol: [{ key: 'EURUSD', ...total }],
    agent: [{ key: 'Test agent' }],
    hour: [{ key: '10:00' }],
    weekday: [{ key: 'Tuesday' }],
  });
  expect(await agent('get_session_statistics', { session_id: sessionId })).toMatchObject({
    performance: total,
    entries_by_status: { done: 2 },
  });
});

test('a breakdown keeps its ten largest groups, and says so', async () => {
  const { agent, trader } = await twoTrades();
  const [loser, winner] = (await trader('list_journal', {})).trades.map(({ trade_id }) => trade_id);
  await trader('set_trade_tags', { trade_id: winner ?? '', tags: [...'abcdefghij'] });
  await trader('set_trade_tags', { trade_id: loser ?? '', tags: ['late'] });
  const { tag, notes } = await agent('get_performance_breakdowns', {});
  expect([tag.length, tag[0]?.key]).toEqual([10, 'late']);
  expect(notes).toEqual([expect.stringContaining('10 largest of 11')]);
});

test('kinds of money are apart unless they are asked for together, and currencies always are', async () => {
  const desk = await twoTrades();
  const { agent, trader, sessionId } = desk;
  const { session } = await agent('create_external_session', { name: 'Paper', symbol: 'EURUSD' });
  await agent('start_session', { session_id: session.id });
  const { trade_id } = await desk.propose({ session_id: session.id });
  await trader('change_trade', { action: 'close', trade_id: trade_id ?? '' });

  const netOf = async (scope: object) => (await agent('get_dashboard_summary', scope)).performance.net_pnl;
  expect(await netOf({})).toBe(-114);
  expect(await netOf({ session_id: session.id })).toBe(-17);
  expect(await netOf({ money: ['real'] })).toBe(0);
  expect(await agent('get_dashboard_summary', { money: ['virtual', 'practice'] })).toMatchObject({
    performance: { net_pnl: -131, return_percent: null },
    notes: [expect.stringContaining('mixes virtual and practice')],
  });
  const { sessions } = await agent('compare_sessions', { session_ids: [sessionId, session.id] });
  expect(sessions.map(({ name, money, performance }) => [name, money, performance.net_pnl])).toEqual([
    ['Desk', 'practice', -114],
    ['Paper', 'virtual', -17],
  ]);

  await desk.restart(() => desk.sql(`update trades set currency = 'EUR' where money = 'virtual'`));
  await expect(netOf({ money: ['virtual', 'practice'] })).rejects.toThrow(/USD and EUR, which cannot be added/);
});

test('an unreachable broker is reported as unreachable, with the record still counted', async () => {
  const { agent, tap } = await twoTrades();
  tap.offline = true;
  expect(await agent('get_dashboard_summary', {})).toMatchObject({
    account: { reachable: false, balance: null, equity: null },
    performance: { net_pnl: -114, return_percent: null },
    notes: [expect.stringContaining('Practice is unreachable')],
  });
  expect((await agent('get_equity_timeseries', {})).basis).toBe('cumulative_pnl');
});

test('a bad zone, span or session is an error that names it', async () => {
  const { agent } = await startDesk();
  await expect(agent('get_dashboard_summary', { timezone: 'Mars' })).rejects.toThrow(/"Mars" is not a time zone/);
  await expect(agent('get_equity_timeseries', { from: '2025-02-01', to: '2025-01-01' })).rejects.toThrow(/earlier/);
  await expect(agent('compare_sessions', { session_ids: ['nope'] })).rejects.toThrow(/no session/);
});
