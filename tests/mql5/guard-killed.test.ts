import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { systemClock } from '../../src/main/platform/runtime/clock';
import { tempFolder } from '../support/files';
import { addMt5Account } from '../support/mt5';
import { serve } from '../support/processes';
import { canRunMql5 } from './compile';
import { addEditor } from './editor';
import { attachGuard } from './guard';

it.skipIf(!canRunMql5)(
  'with the app killed, the guard closes the account at the floor, and the restarted app explains it',
  { timeout: 180_000 },
  async () => {
    const folder = tempFolder();
    onTestFinished(folder.remove);
    let app = await serve(folder.file('app.db'));
    onTestFinished(() => app.stop());
    const host = { folder, clock: systemClock, trader: app.call };
    const { accountId: account_id, terminal } = await addMt5Account(host, { name: 'Funded', make_default: true });
    // The day must not start afresh in the middle of the test.
    const day_start_time = new Date(Date.now() - 3_600_000).toISOString().slice(11, 16);
    await app.call('update_risk_settings', { account_id, day_start_time, day_start_zone: 'UTC' });
    await app.call('set_protections', { account_id, on_breach: 'flatten' });
    addEditor(terminal);
    const { path } = await app.call('install_terminal_program', { account_id, program: 'guard' });
    await app.call('set_terminal_guard', { account_id, enabled: true });
    const guard = await attachGuard(terminal, dirname(path));
    onTestFinished(guard.kill);

    async function until(holds: () => unknown): Promise<void> {
      while (!(await guard.onTimer().then(holds))) await sleep(250);
    }

    const { trade_id } = await app.call('place_order', { symbol: 'EURUSD', side: 'buy', volume: 1, stop_loss: 1.0951 });
    terminal.byHand({ symbol: 'USDJPY', type: 0, volume: 2 });
    terminal.byHand({ action: 5, symbol: 'EURUSD', type: 2, volume: 1, price: 1.05, type_filling: 2 });
    await until(async () => (await app.call('get_terminal_guard', { account_id })).ready);
    await app.stop('SIGKILL');

    terminal.setPrice('USDJPY', 148);
    await until(() => guard.chart.comment.includes('watching'));
    expect(guard.sent).toEqual([]);
    terminal.setPrice('USDJPY', 147.7);
    await until(() => terminal.book.positions.length === 0);
    expect(guard.sent.map(({ action }) => action)).toEqual([8, 1, 1]);
    expect(guard.openings()).toEqual([]);

    app = await serve(folder.file('app.db'));
    const messages = async () => (await app.call('list_messages', {})).messages;
    const story = async () => (await messages()).find(({ title }) => title.includes('the guard acted'));
    await until(story);
    expect(await story()).toMatchObject({
      severity: 'critical',
      title: 'Funded: the guard acted while Countersign was away',
      body: expect.stringMatching(
        /^At .* UTC, equity of 96,859.33 USD reached the daily loss limit at 97,000.00 USD. The guard cancelled an order in EURUSD .* closed 1.00 lots of EURUSD .* closed 2.00 lots of USDJPY \(ticket \d+\).$/,
      ),
    });
    expect((await messages()).map(({ title }) => title)).toContain('Closed by the guard: EURUSD buy of 1.00 lots');
    expect((await app.call('get_trade', { trade_id: trade_id ?? '' })).trade.close_reason).toBe('protection');
    expect((await app.call('list_active_trades', {})).trades).toEqual([]);
    await until(() => guard.chart.comment.includes('standby'));
    expect((await app.call('get_risk_status', {})).breaches).toMatchObject([{ code: 'daily_loss' }]);
    expect(terminal.sent()).toHaveLength(1);
  },
);
