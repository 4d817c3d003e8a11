import type { Page } from '@playwright/test';
import { smallEntry } from '../support/processes';
import { goTo, inspect } from './fixtures';
import { expect, test } from './with-model';

async function saveLearning(page: Page, name: string, text?: string) {
  await page.getByRole('button', { name: 'Save a learning' }).click();
  const dialog = page.getByRole('dialog', { name: 'Save a learning' });
  await dialog.getByLabel('Name').fill(name);
  if (text) await dialog.getByLabel('Finding').fill(text);
  await inspect(page, `learning-new-${name}`);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toContainText('Saved.');
  return dialog;
}

test('a report and a passage of it reach a session', async ({ page, app, model }) => {
  test.slow();
  await app.call('save_provider', model.provider());
  const { session } = await app.call('create_session', { name: 'Gold desk', symbol: 'XAUUSD' });
  const { workspace } = await app.call('create_research_workspace', { symbol: 'XAUUSD' });
  model.next({ json: { requests: [], report: '## Summary\n\nGold holds its average.\n\nMonday gaps fill by noon.' } });
  const { run_id } = await app.call('start_research_run', { workspace_id: workspace.id, question: 'Do gaps fill?' });

  await goTo(page, 'Research');
  await page.getByRole('button', { name: 'Give to a session' }).click();
  await page.getByLabel('Gold desk').click();
  await expect(page.getByLabel('Gold desk')).toBeChecked();
  await inspect(page, 'report-give');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.getByText('Monday gaps fill by noon.').selectText();
  const dialog = await saveLearning(page, 'Gaps');
  await dialog.getByLabel('Gold desk').click();
  await expect(dialog.getByLabel('Gold desk')).toBeChecked();
  await dialog.getByRole('button', { name: 'Done' }).click();
  await inspect(page, 'report-learnings');
  await page.getByRole('link', { name: 'Gaps' }).click();
  await expect(page.getByLabel('Finding', { exact: false }).first()).toHaveValue('Monday gaps fill by noon.');
  await expect(page.getByRole('link', { name: /^Research on XAUUSD/ })).toBeVisible();
  await inspect(page, 'learnings');
  const [learning] = (await app.call('list_learnings', {})).learnings;
  expect((await app.call('get_session', { session_id: session.id })).session.autopilot).toMatchObject({
    research_run_ids: [run_id],
    learning_ids: [learning?.id],
  });

  await page.getByRole('link', { name: 'New learning' }).first().click();
  await page.getByLabel('Name').fill('Fridays');
  await page.getByLabel('Finding').fill('Spreads widen late on Fridays.');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText(/^Known since/)).toBeVisible();

  await goTo(page, 'Sessions');
  await page.getByRole('link', { name: 'Gold desk' }).click();
  await page.getByRole('tab', { name: 'Settings' }).click();
  await expect(page.getByRole('link', { name: /^Research on XAUUSD/ })).toBeVisible();
  await inspect(page, 'session-findings');
  await page.getByRole('button', { name: 'More for Gold desk' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('combobox', { name: 'Learnings' }).click();
  await page.getByRole('option', { name: 'Fridays' }).click();
  await page.keyboard.press('Escape');
  await inspect(page, 'session-plan-findings');
  await page.getByRole('button', { name: /^Save/ }).click();
  await expect
    .poll(async () => (await app.call('get_session', { session_id: session.id })).session.autopilot?.learning_ids)
    .toHaveLength(2);
});

test('a learning is saved from a trade and from a review', async ({ page, app, model, agent }) => {
  test.slow();
  await app.call('save_provider', model.provider());
  const order = await smallEntry(app.call);
  const { request_id } = await agent.call('execute_trade', { ...order, wait_seconds: 0 });
  const trade_id = (await app.call('decide_trade_request', { request_id, decision: 'approve' })).trade_id ?? '';
  await app.call('change_trade', { action: 'close', trade_id });
  model.next({ json: { review: 'One trade says little.', edits: [] } });

  await goTo(page, 'Sessions');
  await page.getByRole('link', { name: 'London open' }).click();
  await page.getByRole('tab', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'Review this session' }).click();
  const dialog = await saveLearning(page, 'Samples', 'Wait for 30 trades.');
  await expect(dialog).toContainText('No autonomous session yet');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await inspect(page, 'review-learnings');

  await page.getByRole('tab', { name: 'Trades' }).click();
  await page.getByRole('tabpanel').getByText('EURUSD').first().click();
  await (await saveLearning(page, 'Exits', 'I closed too early.')).getByRole('button', { name: 'Done' }).click();
  await inspect(page, 'trade-learnings');
  await page.getByRole('link', { name: 'Exits' }).click();
  await page.getByRole('link', { name: /^The EURUSD buy/ }).click();
  await page.getByRole('link', { name: 'Exits' }).scrollIntoViewIfNeeded();
  await inspect(page, 'journal-learnings');
  expect((await app.call('list_learnings', {})).learnings.map(({ source }) => source?.kind)).toEqual([
    'trade',
    'review',
  ]);
});
