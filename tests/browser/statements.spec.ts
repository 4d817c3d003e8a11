import { expect, type Page } from '@playwright/test';
import { MT5_ROWS, mt5Page, OWN_TABLE } from '../support/statement-files';
import { goTo, inspect, test } from './fixtures';

async function choose(page: Page, path: string) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import a statement' }).click();
  await (await chooser).setFiles(path);
  const dialog = page.getByRole('dialog');
  return { dialog, importButton: dialog.getByRole('button', { name: 'Import', exact: true }) };
}

test('a newcomer goes from Home to the figures of a statement, and can undo its import', async ({ page, folder }) => {
  const path = folder.write('ReportHistory-5001.html', mt5Page(MT5_ROWS));
  await expect(page.getByRole('button', { name: 'Import a statement' })).toBeInViewport();
  await inspect(page, 'statement-home');
  const { dialog, importButton } = await choose(page, path);
  await expect(dialog.getByRole('group', { name: 'Totals' })).toContainText(/984.75 EUR.*984.75 EUR.*agree exactly/);
  await inspect(page, 'statement-preview');
  await importButton.click();
  await expect(dialog.getByRole('group', { name: 'First figures' })).toContainText(/984.75 EUR.*50%/);
  await inspect(page, 'statement-imported');

  await dialog.getByRole('link', { name: 'See the trades' }).click();
  await expect(page.getByRole('link', { name: /XAUUSD/ })).toContainText('-208.25 EUR');
  await inspect(page, 'statement-journal');
  await page.getByRole('link', { name: /EURUSD/ }).click();
  await expect(dialog).toContainText('+2.35R');
  await inspect(page, 'statement-trade');
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();

  await choose(page, path);
  await expect(dialog).toContainText('All of it is already imported.');
  await expect(importButton).toBeDisabled();
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await page.getByRole('button', { name: 'Use the light theme' }).click();
  await goTo(page, 'Home');
  await inspect(page, 'statement-home-light');
  await page.getByRole('link', { name: 'See the figures' }).click();
  await expect(page.getByRole('main')).toContainText('+984.75 EUR');
  await inspect(page, 'statement-dashboard-light');

  await goTo(page, 'Audit');
  await expect(page.getByRole('button', { name: /Account updated/ })).toContainText('Balance: 10,984.75 EUR');

  await goTo(page, 'Accounts');
  await page.getByRole('button', { name: 'Undo ReportHistory-5001.html' }).click();
  await expect(dialog).toContainText('This removes 2 trades from MetaTrader 5 5001.');
  await inspect(page, 'statement-undo-light');
  await dialog.getByRole('button', { name: 'Undo the import' }).click();
  await expect(dialog).toBeHidden();
  await goTo(page, 'Journal');
  await expect(page.getByText('No trades here yet')).toBeVisible();
});

test('a table is imported by mapping its columns, once its wrong total is accepted', async ({ page, folder }) => {
  await page.getByRole('button', { name: 'Use the light theme' }).click();
  await goTo(page, 'Journal');
  const { dialog, importButton } = await choose(
    page,
    folder.write('bad.csv', 'Date,Symbol,Side,Qty,Net\n2025-04-14,ES,buy,1,?'),
  );
  await expect(dialog.getByRole('alert')).toContainText('Line 2: Net is "?", which is not a number.');
  await expect(importButton).toBeDisabled();
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await choose(page, folder.write('own.csv', `${OWN_TABLE}Summe;;;;1.000,00\n`));
  await expect(dialog.getByRole('alert')).toContainText('Map the table’s columns.');
  await inspect(page, 'statement-unmapped-light');
  const headings = {
    Symbol: 'Papier',
    Side: 'Richtung',
    Volume: 'Menge',
    'Close time': 'Tag',
    'Profit after costs': 'Ergebnis',
  };
  for (const [field, heading] of Object.entries(headings)) {
    await dialog.getByRole('combobox', { name: field, exact: true }).click();
    await page.getByRole('listbox', { name: field, exact: true }).getByRole('option', { name: heading }).click();
  }
  await dialog.getByRole('textbox', { name: 'Currency' }).fill('eur');
  await dialog.getByRole('combobox', { name: 'Read-only account' }).fill('Depot');
  await expect(dialog).toContainText('They differ by 49.75 EUR.');
  await expect(importButton).toBeDisabled();
  await inspect(page, 'statement-mapped-light');
  await dialog.getByRole('checkbox', { name: 'Import it although the totals differ' }).check();
  await importButton.click();
  await expect(dialog).toContainText('Added 2 trades to Depot.');
});
