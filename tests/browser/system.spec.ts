import { expect } from '@playwright/test';
import { goTo, inspect, test } from './fixtures';

test('the trader makes a backup, saves diagnostics and schedules and cancels a restore', async ({ page }) => {
  await goTo(page, 'System');
  await page.getByRole('button', { name: 'Back up now' }).click();
  await expect(page.getByText('By hand')).toBeVisible();
  await expect(page.getByText('Licence')).toHaveCount(0);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save diagnostics' }).click();
  expect((await download).suggestedFilename()).toBe('countersign-diagnostics.json');

  await page.getByRole('button', { name: 'Restore' }).first().click();
  await page.getByRole('button', { name: 'Halt and restore' }).click();
  await expect(page.getByRole('button', { name: 'Halted' })).toBeVisible();
  await expect(page.getByText('Restart Countersign to finish')).toBeVisible();
  await inspect(page, 'system');

  await page.getByRole('button', { name: 'Cancel the restore' }).click();
  await expect(page.getByText('Restart Countersign to finish')).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Halted' })).toBeVisible();
});
