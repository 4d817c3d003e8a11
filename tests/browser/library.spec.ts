import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { goTo, inspect, test } from './fixtures';

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const playbook_id = 'trend-pullback';

test('an agent’s edit shows at once and is undone, and never overwrites unsaved edits', async ({ page, agent }) => {
  const saved = async () => (await agent.call('get_playbook', { playbook_id })).playbook;
  const original = await saved();
  await goTo(page, 'Playbooks');
  await page.getByRole('link', { name: 'Trend pullback' }).click();
  await expect(field(page, 'Risk')).toHaveValue(original.risk);

  const reckless = original.risk.replace('0.5%', '5%');
  await agent.call('update_playbook', { playbook_id, risk: reckless });
  await expect(field(page, 'Risk')).toHaveValue(reckless);
  await expect(page.getByText('Claude, an agent, made the last change.')).toBeVisible();
  await inspect(page, 'playbooks');
  await press(page, 'See what changed');
  await expect(page.getByRole('dialog').getByRole('deletion')).toHaveText('0.5%');
  await inspect(page, 'library-history');
  await page.keyboard.press('Escape');
  await agent.call('update_playbook', { playbook_id, invalidation: '' });
  await expect(page.getByText('made the last 2 changes')).toBeVisible();
  await press(page, 'Undo');
  await expect(field(page, 'Risk')).toHaveValue(original.risk);
  expect(await saved()).toMatchObject({ risk: original.risk, invalidation: original.invalidation, revision: 4 });

  await field(page, 'Entry').fill('My entry');
  await goTo(page, 'Skills');
  await agent.call('update_playbook', { playbook_id, entry: 'Their entry', bias: 'long' });
  await page.keyboard.press('Control+k');
  await page.goBack();
  await expect(page.getByText('Claude saved the change below while you were editing.')).toBeVisible();
  await expect(field(page, 'Entry')).toHaveValue('My entry');
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();
  await inspect(page, 'library-overtaken');
  await press(page, 'Keep my edits');
  await press(page, 'Save');
  await expect(page.getByText('Revision 6')).toBeVisible();
  expect(await saved()).toMatchObject({ entry: 'My entry', bias: 'long' });

  await agent.call('delete_playbook', { playbook_id });
  await press(page, 'Restore');
  await expect(page.getByText('Revision 8')).toBeVisible();
  expect(await saved()).toMatchObject({ entry: 'My entry', trashed: false });
});

test('a skill is imported, shown inert, and exported', async ({ page, folder }) => {
  const body = 'Look **left**. ![chart](chart.png) [here](javascript:alert(1)) <img src=x onerror=alert(1)>';
  await page.getByRole('button', { name: 'Use the light theme' }).click();
  await goTo(page, 'Skills');
  await page.locator('input[type=file]').setInputFiles(folder.write('structure.md', `# Market structure\n\n${body}`));
  await expect(field(page, 'Name')).toHaveValue('Market structure');
  await press(page, 'Preview guidance');
  const editor = page.getByRole('region', { name: 'Editor' });
  await expect(editor.getByRole('strong')).toHaveText('left');
  await expect(editor).toContainText('[Image not shown: chart] here <img src=x onerror=alert(1)>');
  await expect(editor.locator('fieldset').locator('img, a')).toHaveCount(0);
  await inspect(page, 'skills');

  await press(page, 'More actions');
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Export' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain(body);
});

test('a trade idea is written in the form, which names what is missing', async ({ page, app }) => {
  await goTo(page, 'Trade ideas');
  await page.getByRole('link', { name: 'Write the first' }).click();
  await field(page, 'Name').fill('Euro dip');
  await page.getByRole('combobox', { name: 'Symbol' }).fill('EURUSD');
  await field(page, 'Stop-loss').pressSequentially('1.0905');
  await page.getByLabel('Expires').fill('2099-01-02T10:30');
  await press(page, 'Save');
  await expect(field(page, 'Thesis')).toHaveAccessibleDescription('Fill this in.');
  await field(page, 'Thesis').fill('The weekly support holds.');
  await page.keyboard.press('Control+s');
  await expect(page.getByText('Revision 1')).toBeVisible();
  await inspect(page, 'ideas');
  const [idea] = (await app.call('list_trade_ideas', {})).trade_ideas;
  const { trade_idea } = await app.call('get_trade_idea', { trade_idea_id: idea?.id ?? '' });
  expect(trade_idea.stop_loss).toBe(1.0905);
  expect(Date.parse(trade_idea.expires_at ?? '')).toBe(Date.parse('2099-01-02T10:30'));
  await page.getByRole('link', { name: 'Start a session' }).click();
  await expect(page).toHaveURL(new RegExp(`sessions/new/idea/${trade_idea.id}`));
});
