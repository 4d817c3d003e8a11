import { expect } from '@playwright/test';
import { PRESETS } from '#shared/risk-presets';
import { connectStandIn } from '../mt5/connection';
import { startTerminal } from '../mt5/terminal';
import { cardOn, goTo, inspect, test } from './fixtures';

test('Home leads a futures trader from a test alert to a position, and can do so again', async ({ page, app }) => {
  await page.getByText('With TradingView alerts').click();
  await inspect(page, 'home-alerts');
  await page.getByRole('button', { name: 'Send a test alert' }).click();
  await expect(cardOn(page)).toContainText(/Buy 1 contract of MES.*\d+ ticks to the stop/s);
  await expect(page.getByRole('combobox', { name: 'Account' })).toHaveValue('Practice futures');
  await cardOn(page).getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByRole('row', { name: /MES/ })).toBeVisible();
  await expect(page.getByText('2 of 5 done')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Connect an account' })).toBeInViewport();

  const [source] = (await app.call('list_signal_sources', {})).sources;
  await app.call('pause_session', { session_id: String(source?.id) });
  await page.getByRole('button', { name: 'Send a test alert' }).click();
  await expect(cardOn(page)).toContainText('Buy 1 contract of MES');
  expect((await app.call('list_signal_sources', {})).sources).toHaveLength(1);
});

test('Home leads a challenge trader to the limits of the broker’s account', async ({ page, app, folder }) => {
  const terminal = await startTerminal({ folder: folder.file('Stand-in MT5') });
  try {
    await connectStandIn(app.call, terminal, { name: 'Challenge 100k', label: 'challenge', make_default: false });
    await expect(page.getByText('1 of 6 done')).toBeVisible();
    await page.getByRole('region', { name: 'Positions' }).scrollIntoViewIfNeeded();
    await page.getByRole('link', { name: 'Set the limits' }).click();
    await expect(page.getByText('These hold on Challenge 100k alone.')).toBeInViewport();

    await page.setViewportSize({ width: 1024, height: 720 });
    const name = page.getByRole('combobox', { name: 'Account' });
    expect(await name.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    const account_id = (await app.call('list_accounts', {})).accounts.find(({ broker }) => broker === 'mt5')?.id;
    await app.call('update_risk_settings', { account_id, ...PRESETS.ftmo_2_step.limits });
    await goTo(page, 'Home');
    await expect(page.getByText('2 of 6 done')).toBeVisible();
  } finally {
    await terminal.close();
  }
});
