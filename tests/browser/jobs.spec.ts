import { expect } from '@playwright/test';
import { exportedBars } from '../support/files';
import { inspect, test } from './fixtures';

test('the tray shows why a job failed, and cancels one that runs', async ({ page, app, folder }) => {
  const start = async (file: string, text: string) =>
    (await app.call('start_import', { path: folder.write(file, text), symbol: 'EURUSD' })).job_id;
  const { job } = await app.call('get_job', { job_id: await start('notes.csv', 'Not prices'), wait_seconds: 30 });
  await page.getByRole('button', { name: 'Jobs' }).click();
  const rows = page.getByRole('list', { name: 'Jobs' }).getByRole('listitem');
  await expect(rows).toContainText(['Failed']);
  await expect(rows).toContainText([job.error?.message ?? 'an error']);

  // Imports run one at a time, so the last is still waiting when it is cancelled.
  const path = folder.write('long.csv', exportedBars(Array(200_000).fill(1.1)));
  for (let count = 0; count < 8; count++) await app.call('start_import', { path, symbol: 'EURUSD' });
  const job_id = await start('last.csv', exportedBars([1.1, 1.2]));
  const last = rows.filter({ hasText: 'last.csv' });
  await last.getByRole('button', { name: 'Cancel' }).click();
  await expect(last).toContainText('Cancelled');
  expect((await app.call('get_job', { job_id })).job.state).toBe('cancelled');
  await inspect(page, 'jobs');
});
