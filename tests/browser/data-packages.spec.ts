import { expect } from '@playwright/test';
import { goTo, inspect, test } from './fixtures';

test('the editor shows what a package costs as it changes, and the agent gets what was saved', async ({
  page,
  agent,
}) => {
  await goTo(page, 'Data packages');
  await page.getByRole('link', { name: 'Default' }).click();
  const preview = page.getByRole('region', { name: 'Preview' });
  const tokens = async () => Number((await preview.getByText(/tokens$/).innerText()).replace(/\D/g, ''));
  const before = await tokens();

  const hourly = page.getByRole('group', { name: 'H1', exact: true });
  await hourly.getByLabel('Bars').fill('900');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(hourly).toContainText('At most 500');
  await hourly.getByLabel('Bars').fill('148');
  await hourly.getByLabel('Chart image').check();
  await expect(preview).toContainText('plus 1 image');
  expect(await tokens()).toBeGreaterThan(before + 3000);
  await hourly.getByRole('button', { name: 'Choose indicators' }).click();
  await hourly.getByRole('combobox', { name: 'Add an indicator' }).fill('rsi');
  await page
    .getByRole('option', { name: /^Relative Strength/i })
    .first()
    .click();
  await hourly.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('button', { name: 'Add a symbol' }).click();
  await page.getByRole('group', { name: 'Reference 1' }).getByRole('combobox', { name: 'Symbol' }).fill('XAUUSD');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Revision 2')).toBeVisible();
  await preview.scrollIntoViewIfNeeded();
  await inspect(page, 'data-packages');

  await page.getByRole('button', { name: 'See what the agent sees' }).click();
  await expect(page.getByRole('img', { name: 'The H1 chart' })).toBeVisible();
  await inspect(page, 'data-package-preview');

  const result = await agent.client.callTool({ name: 'execute_data_package', arguments: { symbol: 'EURUSD' } });
  expect(result.content).toMatchObject([{ type: 'text' }, { type: 'image', mimeType: 'image/png' }]);
  expect(result.structuredContent).toMatchObject({
    references: [{ symbol: 'XAUUSD' }],
    timeframes: [{}, { indicators: { 'rsi(14)': expect.any(Array) } }, {}],
  });
});
