import { expect, test } from 'vitest';
import { AppError } from '#shared/errors';
import { HOUR_MS, MINUTE_MS } from '#shared/units';
import { startMt5Desk } from '../../../../tests/mt5/mt5-desk';
import { until } from '../../../../tests/support/alerts';
import { startDesk } from '../../../../tests/support/desk';
import { exportedBars, SCRIPT_START } from '../../../../tests/support/files';
import { smallEntry } from '../../../../tests/support/processes';
import { type Rig, startRig } from '../../../../tests/support/rig';

const inboxOf = async ({ trader }: Pick<Rig, 'trader'>, category: 'alert' | 'report' = 'alert') =>
  (await trader('list_messages', { category, limit: 100 })).messages;

test('a repeat within dedup_seconds is not sent, even across a restart', async () => {
  const rig = await startRig();
  const emit = async (message: string, more = {}) =>
    (await rig.agent('emit_alert', { message, dedup_seconds: 60, ...more })).status;
  expect(await emit('Spread is wide')).toBe('emitted');
  await rig.restart();
  expect(await emit('Spread is wide')).toBe('duplicate');
  expect([await emit('a', { dedup_key: 'k' }), await emit('b', { dedup_key: 'k' })]).toEqual(['emitted', 'duplicate']);
  rig.clock.sleep(60_000);
  expect(await emit('Spread is wide')).toBe('emitted');
  expect((await inboxOf(rig))[0]).toMatchObject({
    title: 'A note from an agent',
    quoted: 'Test agent: Spread is wide',
    action: null,
  });
});

test('agents cannot flood, with alerts or with price alerts', async () => {
  const desk = await startDesk({ bars: [1.102, 1.102] });
  await desk.agent('create_price_alert', { symbol: 'EURUSD', price: 1.101 });
  for (let index = 0; index < 10; index++) await desk.agent('emit_alert', { message: `Note ${index}` });
  await expect(desk.agent('emit_alert', { message: 'More' })).rejects.toThrow(/Try again in 600 s/);
  await desk.step();
  expect((await inboxOf(desk))[0]?.title).toBe('EURUSD rose to 1.101');
  await desk.clock.advance(10 * MINUTE_MS);
  expect(desk.toasts.filter(({ title }) => title.includes('EURUSD'))).toEqual([]);
  expect((await desk.agent('emit_alert', { message: 'More' })).status).toBe('emitted');
});

test('a price alert fires once, on a wick too, and one that has expired never does', async () => {
  const desk = await startDesk({ bars: [[1.1, 1.103, 1.1, 1.1], 1.09, 1.103, 1.103] });
  const arm = async (more: object) =>
    (await desk.trader('create_price_alert', { symbol: 'eurusd', price: 1.102, ...more })).alert;
  const above = await arm({ note: 'Range top' });
  expect((await arm({ note: 'Range top' })).id).toBe(above.id);
  await arm({ price: 1.095, expires_at: '2025-03-04T10:10:00Z' });
  await expect(arm({ condition: 'below' })).rejects.toThrow(/at or below 1.102 already/);
  await desk.step(3);

  expect((await desk.agent('list_alerts', {})).alerts.map(({ condition, state }) => `${condition} ${state}`)).toEqual([
    'below expired',
    'above fired',
  ]);
  expect(await inboxOf(desk)).toMatchObject([
    { title: 'EURUSD rose to 1.102', body: 'Practice, on replayed prices. Range top' },
  ]);
  await expect(desk.agent('delete_alert', { alert_id: above.id })).rejects.toThrow(/only the trader/);
  await desk.trader('delete_alert', { alert_id: above.id });
  expect((await desk.agent('list_alerts', {})).alerts).toHaveLength(1);
});

test('a price alert says why nothing watches it, for as long as that holds', async () => {
  const { trader, agent, tap, clock, folder } = await startRig();
  await trader('create_price_alert', { symbol: 'EURUSD', price: 9 });
  const why = async () => (await agent('list_alerts', {})).alerts[0]?.not_watched;
  expect(await why()).toBeNull();

  await trader('import_history', { path: folder.write('bars.csv', exportedBars([1.1, 1.1])), symbol: 'EURUSD' });
  await trader('start_replay', { from: SCRIPT_START, paused: true });
  expect(await why()).toBe('It was set on simulated prices, and Practice is on replayed prices.');
  expect((await agent('get_briefing', {})).armed_alerts).toEqual([]);
  await trader('stop_replay', {});
  expect(await why()).toBeNull();

  tap.offline = true;
  expect(await why()).toMatch(/^Practice is offline/);
  tap.offline = false;
  const { quote } = tap.broker.feed;
  tap.broker.feed.quote = () => Promise.reject(new AppError('unknown_symbol', 'The broker has no EURUSD.'));
  await clock.advance(1000);
  expect(await why()).toBe('The broker has no EURUSD.');
  tap.broker.feed.quote = quote;
  await clock.advance(1000);
  expect(await why()).toBeNull();
});

test('a price alert of a deleted account says so', async () => {
  const { trader } = await startMt5Desk();
  const { alert } = await trader('create_price_alert', { symbol: 'EURUSD', price: 9 });
  await trader('delete_account', { account_id: alert.account_id });
  expect((await trader('list_alerts', {})).alerts).toMatchObject([{ not_watched: 'Broker was deleted.' }]);
});

test('an outage is told once it has lasted, and so is its end', async () => {
  const rig = await startRig();
  async function stay(offline: boolean, seconds: number) {
    rig.tap.offline = offline;
    await rig.clock.advance(1000);
    await rig.clock.advance(seconds * 1000);
  }
  await stay(true, 5);
  await stay(false, 30);
  expect(await inboxOf(rig)).toEqual([]);
  await stay(true, 30);
  await stay(false, 1);
  expect((await inboxOf(rig)).map(({ title }) => title)).toEqual(['Practice is back online', 'Practice is offline']);
});

test('reports come at the trader’s hour, once, with the period’s trades', async () => {
  const rig = await startRig();
  const { trader, agent, clock } = rig;
  const schedule = { daily: true, weekly: true, weekday: 3, time: '18:00', timezone: 'Europe/Athens' };
  await trader('update_alert_settings', { schedule });
  const { request_id } = await agent('execute_trade', { ...(await smallEntry(agent)), wait_seconds: 0 });
  const { trade_id } = await trader('decide_trade_request', { request_id, decision: 'approve' });
  await trader('change_trade', { action: 'close', trade_id: trade_id ?? '' });
  const { realized_pnl } = (await agent('get_trade', { trade_id: trade_id ?? '' })).trade;

  await clock.advance(6 * HOUR_MS);
  await until(async () => (await inboxOf(rig, 'report')).length === 1);
  await rig.restart();
  await clock.advance(24 * HOUR_MS);
  await until(async () => (await inboxOf(rig, 'report')).length === 3);
  const traded = expect.stringContaining(`Practice (practice money)\nNet ${realized_pnl.toFixed(2)} USD from 1 closed`);
  expect(await inboxOf(rig, 'report')).toMatchObject([
    { title: 'Weekly report, to 15 Jan 2026, 18:00 Europe/Athens', body: traded },
    { title: 'Daily report, to 15 Jan 2026, 18:00 Europe/Athens', body: 'No trades closed.' },
    { title: 'Daily report, to 14 Jan 2026, 18:00 Europe/Athens', body: traded },
  ]);
  expect(await trader('send_report', { period: 'weekly' })).toEqual({ channels: ['inbox'] });
  await expect(trader('update_alert_settings', { schedule: { timezone: 'Mars' } })).rejects.toThrow(/not a time zone/);
});
