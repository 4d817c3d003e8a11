import { expect } from '@playwright/test';
import { calendarWeek } from '../support/calendar';
import { exportedBars } from '../support/files';
import { goTo, inspect, test } from './fixtures';

const TAIL_BARS = 100;

test('a trader sets up a chart, and finds it again', async ({ page }) => {
  await goTo(page, 'Chart');
  await page
    .getByRole('region', { name: 'Watchlist' })
    .getByRole('button', { name: /^GBPUSD/ })
    .click();
  await page.getByText('M15', { exact: true }).click();
  const chart = page.getByRole('figure', { name: 'GBPUSD M15 chart' });

  await page.getByRole('button', { name: 'Indicators' }).click();
  for (const name of ['Bollinger', 'Relative strength', 'MACD']) {
    await page.getByRole('combobox', { name: 'Add an indicator' }).fill(name);
    await page.getByRole('option', { name }).first().click();
  }
  await page.getByRole('group', { name: 'Bollinger Bands' }).getByLabel('Period').fill('30');
  await expect(chart).toContainText(/bollinger\(30,2\) \d\.\d{5}/);
  await inspect(page, 'chart-indicators');
  await page.getByRole('button', { name: 'Remove Relative strength index' }).click();
  await expect(chart).not.toContainText('rsi');
  await page.reload();
  await expect(chart).toContainText(/bollinger\(30,2\).*macd\(12,26,9\)/);
});

test('a chosen timeframe stays when a read overtakes its save', async ({ page, app }) => {
  await goTo(page, 'Chart');
  await page.getByRole('figure', { name: 'EURUSD H1 chart' }).waitFor();
  const overtaken = Promise.withResolvers<void>();
  await page.route('**/api/update_chart_workspace', (route) => overtaken.promise.then(() => route.continue()));
  await page.getByText('M15', { exact: true }).click();

  const reread = page.waitForResponse('**/api/get_chart_workspace');
  await app.call('update_settings', { approval_expiry_seconds: 90 });
  await (await reread).finished();
  const saved = page.waitForResponse('**/api/update_chart_workspace');
  overtaken.resolve();
  await saved;
  await expect(page.getByRole('figure', { name: 'EURUSD M15 chart' })).toBeVisible();
});

test('a trader orders from the chart, undisturbed by an agent that opens another', async ({ page, app, agent }) => {
  await goTo(page, 'Chart');
  await page.getByRole('combobox', { name: 'Chart symbol' }).fill('gbp');
  await page.getByRole('option', { name: 'GBPUSD' }).click();
  await page.getByRole('button', { name: 'Order ticket' }).click();
  const ticket = page.getByRole('region', { name: 'Order ticket' });
  const { bid } = await app.call('get_quote', { symbol: 'GBPUSD' });
  await ticket.getByLabel('Stop-loss').fill((bid - 0.002).toFixed(5));

  const { content } = await agent.client.callTool({
    name: 'render_chart',
    arguments: { symbol: 'XAUUSD', timeframe: 'M5' },
  });
  expect(content).toMatchObject([{ type: 'text' }, { type: 'image', mimeType: 'image/png' }]);
  await agent.call('open_chart', { symbol: 'XAUUSD', timeframe: 'M5' });
  const agentsTab = page.getByRole('button', { name: /Opened by Claude.*XAUUSD M5/ });
  await expect(agentsTab).toBeVisible();
  await inspect(page, 'chart-ticket');

  await ticket.getByRole('button', { name: /^Buy [\d.]+ lots of GBPUSD/ }).click();
  await expect(page.getByTitle('Change its levels')).toContainText(/^Buy \d/);
  await agentsTab.click();
  await expect(page.getByRole('figure', { name: 'XAUUSD M5 chart' })).toBeVisible();
});

test('a chart follows a replay, and loads earlier bars when scrolled back', async ({ page, app, folder }) => {
  const closes = Array.from({ length: 1000 }, (_, index) => 1.1 + index / 10_000);
  const path = folder.write('bars.csv', exportedBars(closes));
  await app.call('import_history', { path, symbol: 'EURUSD' });
  await goTo(page, 'Chart');
  const chart = page.getByRole('figure', { name: 'EURUSD M5 chart' });
  await page.getByText('M5', { exact: true }).click();
  await chart.waitFor();

  await app.call('start_replay', { from: '2025-03-06T12:00:00Z', paused: true });
  await expect(page.getByRole('button', { name: 'EURUSD H1' })).toBeVisible();
  await page.getByText('M5', { exact: true }).click();
  await expect(chart).toContainText('C 1.15990');
  await app.call('step_replay', { bars: 2 });
  await expect(chart).toContainText('C 1.16010');
  await expect(page.getByText('502 bid bars')).toBeVisible();

  await expect(async () => {
    await chart.press('ArrowDown');
    await expect(page.getByText('602 bid bars')).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [0] });
  await app.call('step_replay', { bars: 150 });
  await expect(chart).toContainText('C 1.17510');
  await expect(page.getByText('752 bid bars')).toBeVisible();
});

test('a chart catches up with a price that moved while its bars were on their way', async ({ page, app, folder }) => {
  const closes = Array.from({ length: 1000 }, (_, index) => 1.1 + index / 10_000);
  await app.call('import_history', { path: folder.write('bars.csv', exportedBars(closes)), symbol: 'EURUSD' });
  await app.call('start_replay', { from: '2025-03-06T12:00:00Z', paused: true });
  await app.call('update_chart_workspace', {
    charts: [{ id: 'm5', symbol: 'EURUSD', timeframe: 'M5', indicators: [] }],
  });
  const [read, moved] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await page.route('**/api/get_chart_series', async (route) => {
    const response = await route.fetch();
    if (route.request().postDataJSON().count === TAIL_BARS) {
      read.resolve();
      await moved.promise;
    }
    await route.fulfill({ response });
  });
  await goTo(page, 'Chart');
  const watchlist = page.getByRole('region', { name: 'Watchlist' });
  await expect(watchlist).toContainText('1.15990');
  await read.promise;

  await app.call('step_replay', { bars: 1 });
  await expect(watchlist).toContainText('1.16000');
  moved.resolve();
  await expect(page.getByRole('figure')).toContainText('C 1.16000');
});

test('a deep chart paints its early bars when the view reaches them', async ({ page, app, folder }) => {
  const closes = Array.from({ length: 2600 }, (_, index) => 1.1 + index / 10_000);
  await app.call('import_history', { path: folder.write('bars.csv', exportedBars(closes)), symbol: 'EURUSD' });
  await app.call('start_replay', { from: '2025-03-12T18:00:00Z', paused: true });
  const deep = { id: 'deep', symbol: 'EURUSD', timeframe: 'M5', depth: 5000 } as const;
  await app.call('update_chart_workspace', { charts: [{ ...deep, indicators: [{ name: 'sma' }] }] });
  await goTo(page, 'Chart');
  const chart = page.getByRole('figure');
  await expect(chart).toContainText('C 1.33990');

  await chart.focus();
  await expect(async () => {
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowLeft'])
      await page.keyboard.press(key, { delay: 40 });
    for (const x of [30, 20]) await chart.hover({ position: { x, y: 200 } });
    await expect(chart).toContainText(/C 1\.1[0-3]/, { timeout: 200 });
  }).toPass({ intervals: [0], timeout: 40_000 });
});

test('the calendar imports a week, and filters it', async ({ page, folder }) => {
  await goTo(page, 'Calendar');
  await expect(page.getByText('This week is not in the calendar')).toBeVisible();
  await page.getByRole('button', { name: 'Import a file' }).first().click();
  const importFile = async (content: string) => {
    await page.locator('input[type=file]').setInputFiles(folder.write(`${content.length}.json`, content));
    await page.getByRole('button', { name: 'Import', exact: true }).click();
  };
  await importFile('[{');
  await expect(page.getByText(/not a whole JSON or XML calendar/)).toBeVisible();
  await importFile(
    calendarWeek('2025-03-12', [
      { date: '2025-03-12T12:30:00Z', forecast: '0.3%', previous: '0.5%' },
      { date: '2025-03-13T09:00:00Z', title: '<b>Speech</b>', country: 'EUR', impact: 'Medium' },
    ]),
  );
  await expect(page.getByRole('row', { name: /USD High CPI m\/m 0.3% 0.5%/ })).toBeVisible();
  await expect(page.getByText('<b>Speech</b>')).toBeVisible();
  await inspect(page, 'calendar');

  await page.getByRole('radiogroup', { name: 'Impact' }).getByText('High', { exact: true }).click();
  await expect(page.getByRole('row', { name: /CPI|Speech|Survey/ })).toHaveCount(1);
  await page.getByRole('button', { name: 'Next week' }).click();
  await expect(page.getByText(/16.*22 Mar 2025/)).toBeVisible();
});
