import { expect } from '@playwright/test';
import { goTo, inspect, test } from './fixtures';

const SLOW = { timeout: 60_000 };

test('a starter is tested with one click, swept, compared and deployed', async ({ page }) => {
  test.setTimeout(300_000);
  const dialog = page.getByRole('dialog');
  const press = (name: string, within = page.getByRole('main')) =>
    within.getByRole('button', { name, exact: true }).first().click();
  await page.setViewportSize({ width: 1280, height: 1000 });
  await goTo(page, 'Backtests');
  await press('Run a starter on the practice account');
  await expect(page.getByRole('img', { name: /^Equity from 100,000/ })).toBeVisible(SLOW);
  await expect(page.getByRole('region', { name: 'Data' })).toContainText('Simulated prices');
  await inspect(page, 'backtest');

  await page.getByRole('tab', { name: 'Trades' }).click();
  await page.getByRole('region', { name: 'All trades' }).getByRole('button').nth(4).click();
  await expect(page.getByRole('region', { name: 'Around trade 5' })).toContainText('The fast EMA crossed', SLOW);
  await inspect(page, 'backtest-trades');
  await page.getByRole('tab', { name: 'Challenge' }).click();
  await expect(page.getByRole('list', { name: 'Assumptions' })).toContainText('10% target', SLOW);
  await inspect(page, 'backtest-challenge');

  await press('Sweep');
  await dialog.getByLabel('fast: Step').fill('15');
  await inspect(page, 'sweep-dialog');
  await press('Run', dialog);
  await expect(page.getByRole('table', { name: 'Heat map' }).getByRole('row')).toHaveCount(11, SLOW);
  await inspect(page, 'sweep');
  await press('Rerun');
  await press('Run', dialog);
  await expect(page.getByRole('tab', { name: 'Overview' })).toBeVisible(SLOW);

  await press('Deploy');
  await dialog.getByLabel('risk').fill('0.3');
  await dialog.getByText('Live', { exact: true }).click();
  await press('Deploy', dialog);
  await expect(dialog).toContainText('No completed backtest', SLOW);
  await expect(dialog.getByRole('button', { name: 'Backtest these settings' })).toBeVisible();
  await dialog.getByText('Virtual', { exact: true }).click();
  await expect(dialog).not.toContainText('cannot go live');
  await press('Deploy', dialog);
  const row = page.getByRole('article', { name: 'EMA cross on EURUSD H1' });
  await expect(row).toContainText('Running', SLOW);
  await inspect(page, 'deployments');
  await press('Stop', row);
  await expect(row).toContainText('Stopped');

  await goTo(page, 'Backtests');
  await page.getByRole('checkbox').first().check();
  await page.getByRole('checkbox').last().check();
  await press('Compare two');
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('Profit factor');
  await inspect(page, 'backtests-compared');
});

test('the editor shows a diagnostic where it is, follows edits, and searches the API', async ({ page, agent }) => {
  test.setTimeout(300_000);
  await goTo(page, 'Strategies');
  await page.getByRole('link', { name: /EMA cross/ }).click();
  const diagnostics = page.getByRole('status', { name: 'Diagnostics' });
  await expect(diagnostics).toHaveText('No problems found.', SLOW);
  await page.getByRole('textbox', { name: 'Source' }).press('Control+Home');
  await page.keyboard.insertText('const lots: number = "one";\n');
  await expect(diagnostics).toContainText("Line 1, column 7: Type 'string' is not assignable", SLOW);
  await expect(page.locator('.cm-lintRange-error')).toHaveText('lots');
  await inspect(page, 'strategy-editor');
  await page.getByRole('button', { name: 'Use the light theme' }).click();
  await inspect(page, 'strategy-editor-light');

  const source = page.getByRole('textbox', { name: 'Source' });
  await page.getByLabel('Description').fill('Still marked');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('lots');
  await source.press('Control+Home');
  await page.keyboard.insertText('// Unwanted\n');
  await page.getByRole('button', { name: 'Discard' }).click();
  await source.press('Control+Home');
  await page.keyboard.insertText('// Mine\n');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Backtest', exact: true })).toBeEnabled();
  await expect(source).toHaveText(/^\/\/ Mineimport/);
  const strategy_id = 'str_ema-cross';
  const { strategy } = await agent.call('get_strategy', { strategy_id });
  await agent.call('write_strategy', { strategy_id, source: strategy.source.replace('// Mine', '// Theirs') });
  await expect(source).toHaveText(/^\/\/ Theirsimport/);

  await page.getByLabel('Search the strategy API').fill('trailing');
  await expect(page.getByText('Trade: trail(')).toBeVisible(SLOW);
});
