import { expect } from '@playwright/test';
import { calendarWeek } from '../support/calendar';
import { goTo, inspect, test } from './fixtures';

const XML = `<?xml version="1.0" encoding="windows-1252"?>
<weeklyevents><event>
  <title>Gov Côté Speaks</title><country>CAD</country><date>03-12-2025</date><time>1:30pm</time><impact>High</impact>
</event></weeklyevents>`;

test('an XML calendar is read in the encoding that it declares', async ({ page, folder }) => {
  await goTo(page, 'Calendar');
  await page.getByRole('button', { name: 'Import a file' }).first().click();
  await page.locator('input[type=file]').setInputFiles(folder.write('week.xml', Buffer.from(XML, 'latin1')));
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('row', { name: '13:30 CAD High Gov Côté Speaks' })).toBeVisible();
});

test.describe('west of New York', () => {
  test.use({ timezoneId: 'America/Los_Angeles' });

  test('an all-day event stays on its date, and a filtered file says what it kept', async ({ page, app, folder }) => {
    const summit = { title: 'Summit', date: '03-12-2025', time: 'All Day', country: 'EUR', impact: 'Medium' };
    await app.call('import_calendar', { content: calendarWeek('2025-03-12', [summit]) });
    await goTo(page, 'Calendar');
    await page.getByRole('button', { name: 'Import a file' }).first().click();
    await page.locator('input[type=file]').setInputFiles(folder.write('chf.json', calendarWeek('2025-03-12')));
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await expect(page.getByRole('rowgroup').filter({ hasText: 'Summit' })).toContainText(/^Wednesday,? 12 March/);
    await expect(page.getByText('1 stored event was kept')).toBeVisible();
    await inspect(page, 'calendar-all-day');
  });
});
