import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { connectStandIn } from '../mt5/connection';
import { startTerminal } from '../mt5/terminal';
import { exportedBars } from '../support/files';
import { homeVariables } from '../support/home';
import { connectAgent, serve } from '../support/processes';
import { test as base, goTo, inspect } from './fixtures';

const test = base.extend({
  async app({ database, folder }, use) {
    const app = await serve(database, homeVariables(folder.path));
    await use(app);
    await app.stop();
  },
});

const wave = (length: number) => Array.from({ length }, (_, index) => 1.1 + Math.sin(index / 9) / 100);

test('connects an agent in one click, and shows who is connected', async ({ page, folder, database }) => {
  await page.getByRole('main').getByRole('link', { name: 'Connect an agent' }).click();
  await page.getByRole('tab', { name: 'Cursor' }).click();
  await expect(page.getByRole('radio', { name: /Core.*tokens/ })).toBeChecked();
  await page.getByRole('button', { name: 'Add to Cursor' }).click();
  await expect(page.getByText('Added', { exact: true })).toBeVisible();
  expect(readFileSync(folder.file('.cursor/mcp.json'), 'utf8')).toContain('"core"');
  await page.getByRole('tab', { name: 'Gemini CLI' }).click();
  await page.getByRole('button', { name: 'Add to Gemini CLI' }).click();
  await expect(page.getByText('in a folder that you trust')).toBeVisible();

  const connected = page.getByRole('region', { name: 'Connected now' });
  const agent = await connectAgent(database, { name: 'Cursor', profile: 'core' });
  await expect(connected).toContainText('Cursor');
  await inspect(page, 'connect');
  await agent.close();
  await expect(connected).toContainText('No agent is connected');
});

test('imports a chosen file after asking about its dates, replays it, and deletes it', async ({
  page,
  app,
  folder,
}) => {
  test.slow();
  await goTo(page, 'History');
  await inspect(page, 'history-empty');
  const doubtful = exportedBars(wave(12), { minutes: 60 }).replaceAll('2025.03.04', '03/04/2025');
  await page.getByLabel('History file').setInputFiles(folder.write('EURUSD_H1.csv', doubtful));
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Symbol')).toHaveValue('EURUSD');
  await expect(dialog.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await dialog.getByRole('radio', { name: '4 Mar 2025' }).click();
  await expect(dialog.getByRole('row').nth(1)).toContainText('4 Mar 2025, 10:00');
  await inspect(page, 'history-preview');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toContainText('Imported 12 H1 bars of EURUSD');
  await dialog.getByRole('button', { name: 'Done' }).click();

  const later = exportedBars(wave(6000), { minutes: 60, start: '2025-04-14T00:00:00Z' });
  await app.call('import_history', { path: folder.write('later.csv', later), symbol: 'EURUSD' });
  await page.getByRole('button', { name: '28 weekdays missing' }).click();
  await expect(page.getByText('5 Mar 2025 to 11 Apr 2025')).toBeVisible();
  await page.keyboard.press('Escape');

  await page.getByLabel('Start (UTC)').fill('2025-05-01T09:00');
  await page.getByRole('button', { name: 'Start the replay' }).click();
  await page.getByRole('button', { name: 'Step one bar' }).click();
  await expect(page.getByRole('banner')).toContainText('1 May 2025, 10:00 UTC');
  await page.keyboard.press('Control+K');
  await inspect(page, 'history');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.getByRole('button', { name: 'Pause the replay' }).click();
  await expect.poll(async () => (await app.call('get_replay', {})).replay?.paused).toBe(true);

  await page.getByRole('button', { name: 'Stop the replay' }).click();
  await page.getByRole('button', { name: 'Delete EURUSD H1' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByText('No history yet')).toBeVisible();
});

test('reaches Settings from the palette, and saves only valid values', async ({ page, app }) => {
  const sidebar = page.getByRole('navigation');
  for (const group of ['Agents', 'Testing', 'Setup', 'Library']) {
    await sidebar.getByText(group, { exact: true }).click();
    await expect(sidebar.getByRole('link').last()).toBeInViewport({ ratio: 1 });
    await expect(sidebar.getByText('Setup')).toBeInViewport({ ratio: 1 });
  }
  await page.keyboard.press('Control+P');
  await page.getByLabel('Screen or command').waitFor();
  await inspect(page, 'palette');
  await page.getByLabel('Screen or command').fill('sett');
  await page.keyboard.press('Enter');
  await expect(sidebar.getByRole('link', { name: 'Settings' })).toBeVisible();
  await expect(sidebar.getByRole('link', { name: 'Playbooks' })).toBeHidden();

  const seconds = page.getByLabel('Seconds to decide');
  await seconds.fill('0');
  await seconds.press('Enter');
  await expect(seconds).toHaveAccessibleDescription(/At least 1\./);
  await seconds.fill('45');
  await seconds.press('Enter');
  await page.getByRole('switch', { name: 'Play a sound' }).click();
  await expect
    .poll(async () => (await app.call('get_settings', {})).settings)
    .toMatchObject({ approval_expiry_seconds: 45, sound: false });

  await page.getByRole('button', { name: 'Run the self-test' }).click();
  await expect(page.getByText(/It starts and lists \d+ tools/)).toBeVisible({ timeout: 20_000 });
  await inspect(page, 'settings');
});

test('the selected account is remembered across a reload', async ({ page, app, folder }) => {
  const terminal = await startTerminal({ folder: folder.file('Stand-in MT5') });
  try {
    await connectStandIn(app.call, terminal, { name: 'Prop 50k', label: 'funded', make_default: false });
    const account = page.getByRole('combobox', { name: 'Account' });
    await account.click();
    await page.getByRole('option', { name: 'Prop 50k' }).click();
    await page.reload();
    await expect(account).toHaveValue('Prop 50k');
  } finally {
    await terminal.close();
  }
});
