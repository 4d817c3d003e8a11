import { expect } from '@playwright/test';
import { exportedBars, SCRIPT_START } from '../support/files';
import { goTo, inspect, test } from './fixtures';

test('the ticket reads 2,890.50 as written, and sends nothing while a level is refused', async ({
  page,
  app,
  folder,
}) => {
  const path = folder.write('gold.csv', exportedBars([2900, 2900, 2900], { digits: 2 }));
  await app.call('import_history', { path, symbol: 'XAUUSD' });
  await app.call('start_replay', { from: SCRIPT_START, paused: true });
  await page.getByRole('button', { name: 'New order' }).first().click();
  const dialog = page.getByRole('dialog');
  const buy = dialog.getByRole('button', { name: /^Buy/ });
  await expect(dialog.getByRole('combobox', { name: 'Symbol' })).toHaveValue('XAUUSD');
  await dialog.getByLabel('Stop-loss').pressSequentially('2,890.50');
  await expect(buy).toBeEnabled();

  await dialog.getByLabel('Take-profit').fill('2.950');
  await expect(dialog).toContainText('2.950 can be read two ways. Write 2950 or 2.95.');
  await expect(dialog.getByLabel('Stop-loss')).toHaveValue('2890.5');
  await expect(buy).toBeDisabled();
  await inspect(page, 'ticket-refused-number');
  await dialog.getByLabel('Take-profit').fill('2 950,25');
  await dialog.getByLabel('Take-profit').press('ArrowUp');
  await buy.click();
  await expect(dialog).toBeHidden();
  const { trades } = await app.call('list_active_trades', {});
  expect(trades).toMatchObject([{ stop_loss: 2890.5, take_profit: 2950.35 }]);
});

test('a size or a stop of 0 is refused beside its field', async ({ page, app, folder }) => {
  const path = folder.write('gold.csv', exportedBars([2900, 2900, 2900], { digits: 2 }));
  await app.call('import_history', { path, symbol: 'XAUUSD' });
  await app.call('start_replay', { from: SCRIPT_START, paused: true });
  await app.call('place_order', { symbol: 'XAUUSD', side: 'buy', volume: 0.1, stop_loss: 2890 });
  await goTo(page, 'Trades');
  await page.getByRole('button', { name: 'New order' }).first().click();
  await page.getByLabel('Risk (% of equity)').fill('0');
  await expect(page.getByLabel('Risk (% of equity)')).toHaveAccessibleDescription('Give more than 0.');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Change levels' }).click();
  const stop = page.getByRole('textbox', { name: 'Stop-loss' });
  await stop.fill('0');
  await expect(stop).toHaveAccessibleDescription('Give a price above 0. To remove the stop, empty the field.');
  await expect(page.getByRole('button', { name: 'Change the trade' })).toBeDisabled();
  await inspect(page, 'ticket-zero-stop');
});

test('a mandate reads 1,500 as fifteen hundred, and is not signed with ambiguous lots', async ({ page, app }) => {
  const { session } = await app.call('create_session', { name: 'Night watch', symbol: 'EURUSD', mode: 'live' });
  await goTo(page, 'Sessions');
  await page.getByRole('link', { name: 'Night watch' }).click();
  await page.getByRole('button', { name: 'Sign a mandate' }).click();
  const dialog = page.getByRole('dialog');
  const sign = dialog.getByRole('button', { name: 'Sign the mandate' });
  const signed = async () => (await app.call('get_mandate', { session_id: session.id })).mandate;
  await dialog.getByLabel('Most loss a day').fill('1,500');
  await dialog.getByLabel('Most lots per trade').pressSequentially('1,500');
  await sign.click();
  await expect(dialog).toContainText('Write 1500 or 1.5.');
  expect(await signed()).toBeNull();

  await dialog.getByLabel('Most lots per trade').fill('1,5');
  await sign.click();
  await expect.poll(signed).toMatchObject({ max_loss_per_day: 1500, max_lots: 1.5 });
});

test('a refused number is never saved as an empty one, with or without a form around it', async ({ page, app }) => {
  await goTo(page, 'Risk');
  await page.getByRole('tab', { name: 'Account limits' }).click();
  await page.getByLabel('Open positions', { exact: true }).filter({ visible: true }).fill('2');
  const lots = page.getByLabel('Lots per order').filter({ visible: true });
  await lots.fill('1,250');
  await page.getByRole('button', { name: 'Save limits' }).click();
  await expect(lots).toBeFocused();
  const { limits } = await app.call('get_risk_settings', { account_id: 'practice' });
  expect(limits).toMatchObject({ max_lots: null, max_open_positions: null });

  const { item } = await app.call('save_library_item', {
    kind: 'trade_idea',
    content: { name: 'Gold bounce', symbol: 'XAUUSD', thesis: 'It bounces.' },
  });
  await goTo(page, 'Trade ideas');
  await page.getByRole('link', { name: 'Gold bounce' }).click();
  await page.getByLabel('Entry price').pressSequentially('2,890');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('Not saved. Correct the marked fields.')).toBeVisible();
  await page.getByLabel('Entry price').press('End');
  await page.keyboard.type('.50');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect
    .poll(async () => (await app.call('get_library_item', { kind: 'trade_idea', id: item.id })).item)
    .toMatchObject({ revision: 2, content: { entry_price: 2890.5 } });
});
