import { expect } from '@playwright/test';
import { goTo, test } from './fixtures';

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
