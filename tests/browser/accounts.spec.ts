import { mkdirSync } from 'node:fs';
import { connectStandIn } from '../mt5/connection';
import { type StandIn, standInCommand, startTerminal } from '../mt5/terminal';
import { runCommand, serve } from '../support/processes';
import { test as base, goTo, inspect } from './fixtures';

const test = base.extend<{ terminal: StandIn }>({
  // A home of its own with one terminal under Wine, and no Python on the PATH.
  async app({ folder, database }, use) {
    const installed = '.wine/drive_c/Program Files/Broker MT5';
    mkdirSync(folder.file(installed), { recursive: true });
    folder.write(`${installed}/terminal64.exe`, '');
    const app = await serve(database, { HOME: folder.path, PATH: folder.path, WINEPREFIX: '', APPDATA: '' });
    await app.call('update_settings', { toasts: false });
    await use(app);
    await app.stop();
  },
  async terminal({ folder }, use) {
    const terminal = await startTerminal({ folder: folder.file('Stand-in MT5') });
    await use(terminal);
    await terminal.close();
  },
});
const { expect } = test;
test.slow();

test('the trader connects a terminal, sees it go offline, edits it and deletes it', async ({ page, terminal }) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await goTo(page, 'Accounts');
  await page.getByRole('main').getByRole('link', { name: 'Connect MetaTrader 5' }).click();
  await expect(page.getByRole('radio', { name: 'Broker MT5' })).toBeChecked();
  await page.getByLabel('Start Python with my own command').uncheck();
  await button('Set up Python').click();
  await expect(page.getByRole('main').getByText(/winget install/)).toBeVisible();
  await inspect(page, 'accounts-terminal');
  await page.getByLabel('Start Python with my own command').check();
  await page.getByLabel('Command', { exact: true }).fill(standInCommand().join('\n'));
  await page.getByLabel('Path of the terminal').fill(`${terminal.path}.old.exe`);
  await button('Read the account').click();
  await expect(page.getByText(/No terminal could be started/)).toBeVisible();

  terminal.info.trade_allowed = false;
  await page.getByLabel('Path of the terminal').fill(terminal.path);
  await button('Read the account').click();
  await expect(page.getByText('Press Algo Trading')).toBeVisible();
  await expect(page.getByLabel('Server time zone').first()).toHaveValue('NY+7');
  await expect(page.getByLabel('Make it the default account')).toBeChecked();
  await button('Connect').click();
  await expect(page.getByText('Say what kind of account this is.')).toBeVisible();
  await page.getByRole('radio', { name: 'Funded' }).check();
  await page.getByLabel('Name', { exact: true }).fill('Prop 100k');
  await inspect(page, 'accounts-confirm');
  await button('Connect').click();

  const panel = page.getByRole('region', { name: 'Prop 100k' });
  await expect(panel).toContainText(/Default.*Online.*Real money.*100,000\.00 USD/);
  await button('Check the terminal').click();
  await expect(panel.getByText('Press Algo Trading')).toBeVisible();
  await inspect(page, 'accounts');

  terminal.account.login = 7;
  await expect(panel).toContainText(/Offline.*now logged in to StandIn-Demo\/7/);
  await expect(page.getByText('Disconnected', { exact: true })).toBeVisible();
  await expect(panel.getByText('Press Algo Trading')).toBeHidden();
  await button('Edit').click();
  await page.getByRole('radio', { name: 'Challenge' }).check();
  await button('Save').click();
  await expect(panel).toContainText('Challenge ·');
  await button('Delete').click();
  await button('Delete the account').click();
  await expect(page.getByText('No broker is connected')).toBeVisible();
  await inspect(page, 'accounts-empty');
});

test('doctor --demo-trade waits for the trader in the app', async ({ page, app, database, terminal }) => {
  await connectStandIn(app.call, terminal, { name: 'Demo' });
  await goTo(page, 'Accounts');
  const doctor = runCommand(database, 'doctor', '--demo-trade');
  const panel = page.getByRole('region', { name: 'Test trade on Demo' });
  await expect(panel).toContainText('Asked for by countersign command', { timeout: 30_000 });
  await inspect(page, 'accounts-demo-trade');
  expect(terminal.sent()).toEqual([]);
  await panel.getByRole('button', { name: 'Run the test' }).click();

  const { code, stdout } = await doctor;
  expect(stdout).toMatch(/Algo Trading.*Open:.*Modify:.*Partial close:.*Close:.*Place:.*Cancel:.*trade passed/s);
  expect(stdout).not.toContain(String(terminal.account.login));
  expect([code, terminal.sent().length]).toEqual([0, 6]);
  await expect(panel.getByRole('img', { name: 'Passed' })).toHaveCount(6);
});

test('a firm’s account shows its server requests, and what the firm says about automation', async ({
  page,
  app,
  terminal,
}) => {
  await connectStandIn(app.call, terminal, { label: 'challenge', make_default: true });
  await app.call('place_order', { symbol: 'EURUSD', side: 'buy', volume: 1, stop_loss: 1.095 });
  await page.reload();
  await goTo(page, 'Risk');
  await expect(page.getByRole('main')).toContainText(/Server requests\s*1 of 2,000/);
  await inspect(page, 'risk-requests');
  await page.getByRole('tab', { name: 'Account limits' }).click();
  await page.getByLabel('Preset', { exact: true }).filter({ visible: true }).click();
  await page.getByRole('option', { name: 'Alpha One' }).click();
  await expect(page.getByText(/Alpha Capital is reported to forbid programs/)).toBeVisible();
  await inspect(page, 'risk-automation');
});
