import { expect } from '@playwright/test';
import { canRunMql5 } from '../mql5/compile';
import { addEditor } from '../mql5/editor';
import { attachGuard } from '../mql5/guard';
import { attachReporter } from '../mql5/reporter';
import { connectStandIn } from '../mt5/connection';
import { startTerminal } from '../mt5/terminal';
import { goTo, inspect, test } from './fixtures';

test('the trader installs the guard, switches it on, and sees whether it is ready', async ({ page, app, folder }) => {
  test.skip(!canRunMql5);
  test.slow();
  const main = page.getByRole('main');
  const openTab = () => goTo(page, 'Risk').then(() => main.getByRole('tab', { name: 'Guard' }).click());
  await openTab();
  await expect(main.getByText('This account has no guard')).toBeVisible();

  const terminal = await startTerminal({ folder: folder.file('Broker') });
  const { id: account_id } = await connectStandIn(app.call, terminal, { name: 'Funded', make_default: true });
  await app.call('update_risk_settings', { account_id, max_overall_loss_percent: 10 });
  await app.call('set_protections', {
    account_id,
    on_breach: 'flatten',
    buffer_percent: 10,
    flatten_friday_at: '20:45',
  });
  await page.reload();
  await openTab();
  await main.getByRole('button', { name: 'Install' }).click();
  await expect(main.getByText(/It was copied, but not compiled/)).toBeVisible();
  await inspect(page, 'guard-off');

  addEditor(terminal);
  await main.getByRole('button', { name: 'Install' }).click();
  await expect(main.getByText(/CountersignGuard\.ex5$/)).toBeVisible();
  await main.getByRole('button', { name: 'Switch on' }).click();
  await expect(main.getByText('The guard is on, but not ready')).toBeVisible();

  const guard = await attachGuard(terminal);
  const shows = (text: string) =>
    expect.poll(() => guard.onTimer().then(() => main.getByText(text).isVisible())).toBe(true);
  await shows('The guard is ready');
  await expect(main.getByText('at an equity of 97,300.00 USD, for the daily loss limit')).toBeVisible();
  await inspect(page, 'guard-ready');

  await app.call('set_protections', { account_id, on_breach: 'nothing' });
  await shows('The guard is running, but keeps no floor');
  await inspect(page, 'guard-no-floor');

  terminal.info.trade_allowed = false;
  await shows('Algo Trading is switched off in the terminal.');
  await inspect(page, 'guard-not-allowed');
  await guard.remove();
  await expect(main.getByText('It is on no chart of this login.')).toBeVisible();
  await main.getByRole('button', { name: 'Switch off' }).click();
  await expect(main.getByText('The guard is off')).toBeVisible();
  await terminal.close();
});

test('the trader installs the reporter, sees the charts, and imports the calendar', async ({ page, app, folder }) => {
  test.skip(!canRunMql5);
  test.slow();
  const terminal = await startTerminal({ folder: folder.file('Broker') });
  await connectStandIn(app.call, terminal, { name: 'Funded' });
  addEditor(terminal);
  await goTo(page, 'Accounts');
  await page.getByRole('button', { name: 'Reporter' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Install' }).click();
  await expect(dialog.getByText(/CountersignReporter\.ex5$/)).toBeVisible();

  const { state, during, kill } = await attachReporter(terminal);
  const at = new Date(terminal.wallNow() + 60_000).toISOString().slice(0, 16);
  state.events = [{ at, currency: 'USD', country: 'US', name: 'CPI', kinds: [3, 1, 0, 0, 0] }];
  await during(expect(dialog.getByText('Grid mästare, on XAUUSD M15')).toBeVisible());
  await dialog.getByRole('button', { name: 'Import its calendar' }).click();
  await during(expect(dialog.getByText(/Imported 1 event/)).toBeVisible());
  await inspect(page, 'reporter');
  await Promise.all([kill(), terminal.close()]);
});
