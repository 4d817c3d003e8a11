import { expect } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { cardOn } from '../browser/fixtures';
import { connectStandIn } from '../mt5/connection';
import { startTerminal } from '../mt5/terminal';
import { runCommand, smallEntry } from '../support/processes';
import { chooseAndAnswer, test } from './fixtures';

test('the desktop shell shows a card, fills on approval, and stays locked down and in the tray', async ({
  electron,
  page,
  folder,
}) => {
  const windowsVisible = () =>
    electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((window) => window.isVisible()));
  await page.getByRole('button', { name: 'Send a test proposal' }).click();
  await expect(cardOn(page).getByRole('button', { name: 'Approve' })).toBeEnabled();
  await page.screenshot({ path: 'test-results/screens/desktop.png' });
  await cardOn(page).getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByText(/^Filled at/)).toBeVisible();
  await expect(page.getByRole('row', { name: /EURUSD/ })).toBeVisible();

  const address = page.url();
  const reach = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.injected = true' }));
    const opened = window.open('about:blank');
    location.href = 'elsewhere.html';
    return { opened, found: ['require', 'process', 'injected'].filter((name) => name in window) };
  });
  expect(reach).toEqual({ opened: null, found: [] });

  await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
  await expect.poll(windowsVisible).toEqual([false]);
  expect((await runCommand(folder.file('app.db'))).code).toBe(0);
  await expect.poll(windowsVisible).toEqual([true]);
  expect(page.url()).toBe(address);
});

test('with real money open, Quit warns, the PC stays awake, and Halt and flatten closes it', async ({
  electron,
  call,
  folder,
}) => {
  const terminal = await startTerminal({ folder: folder.file('Stand-in MT5') });
  const positions = async () => (await call('list_positions', {})).positions;
  const isKeptAwake = () =>
    electron.evaluate(({ powerSaveBlocker }) => [0, 1].some((id) => powerSaveBlocker.isStarted(id)));
  try {
    await call('update_settings', { toasts: false });
    const { id } = await connectStandIn(call, terminal, { label: 'funded', make_default: true });
    await expect
      .poll(async () => (await call('list_accounts', {})).accounts.find((account) => account.id === id)?.online)
      .toBe(true);
    expect(await isKeptAwake()).toBe(false);
    const { request_id } = await call('execute_trade', { ...(await smallEntry(call)), wait_seconds: 0 });
    expect(await call('decide_trade_request', { request_id, decision: 'approve' })).toMatchObject({ status: 'done' });
    await expect.poll(isKeptAwake).toBe(true);

    expect(await chooseAndAnswer(electron, 'Quit', 'Cancel')).toBe('Quit with real-money trades open?');
    await chooseAndAnswer(electron, 'Halt and flatten…', 'Cancel');
    expect(await positions()).toHaveLength(1);
    await chooseAndAnswer(electron, 'Halt and flatten…', 'Halt and flatten');
    await expect.poll(positions).toEqual([]);
    await expect.poll(isKeptAwake).toBe(false);
    await expect
      .poll(async () => (await call('list_trade_requests', {})).requests[0])
      .toMatchObject({ action: 'close_all', status: 'done' });
  } finally {
    await terminal.close();
  }
});

test('Quit still asks when the records of a real-money account cannot be read', async ({ electron, call, folder }) => {
  const terminal = await startTerminal({ folder: folder.file('Stand-in MT5') });
  const sqlite = new Sqlite(folder.file('app.db'));
  try {
    await connectStandIn(call, terminal, { label: 'funded' });
    sqlite.exec('alter table trades rename to unreadable');
    expect(await chooseAndAnswer(electron, 'Quit', 'Cancel')).toBe('Quit although real-money trades may be open?');
    sqlite.exec('alter table unreadable rename to trades');
  } finally {
    sqlite.close();
    await terminal.close();
  }
});

test('the compiler, the sandbox and the statistics worker start from the desktop shell', async ({ call }) => {
  const wish = { strategy_id: 'str_ema-cross', symbol: 'EURUSD', timeframe: 'H4', wait_seconds: 60 } as const;
  expect((await call('run_backtest', wish)).backtest).toMatchObject({ state: 'done', error: null });
  expect(await call('list_journal', {})).toMatchObject({ total: 0 });
});
