import { expect } from '@playwright/test';
import { startChatServer } from '../support/chat-server';
import { MODEL_ENV, startModelServer } from '../support/model-server';
import { serve } from '../support/processes';
import { test as base, goTo, inspect } from './fixtures';

const test = base.extend({
  async app({ database }, use) {
    const app = await serve(database, MODEL_ENV);
    await use(app);
    await app.stop();
  },
});

const REPORT = `## Summary
Gold holds above its **daily average**. <img src=x onerror=alert(1)>

## Key levels
| Level | Why |
|---|---|
| 2,950 | Last week's low |`;

test('a study becomes a report, which is handed to the Copilot', async ({ page, app }) => {
  const model = await startModelServer();
  await app.call('save_provider', model.provider());
  const written = Promise.withResolvers<{ json: unknown }>();
  model.next(() => written.promise);

  await goTo(page, 'Research');
  await page.getByRole('button', { name: 'New study' }).first().click();
  await page.getByRole('combobox', { name: 'Symbol' }).fill('xau');
  await page.getByRole('option', { name: 'XAUUSD' }).click();
  await page.getByLabel('Question').fill('Is the pullback over?');
  await inspect(page, 'research-new');
  await page.getByRole('button', { name: 'Start the study' }).click();
  await expect(page.getByRole('main').getByRole('button', { name: 'Cancel' })).toBeVisible();

  written.resolve({ json: { requests: [], report: REPORT } });
  await expect(page.getByRole('cell', { name: 'Last week' })).toBeVisible({ timeout: 15_000 });
  await expect(page.getByRole('main').locator('img')).toHaveCount(0);
  await inspect(page, 'research');

  const chat = await startChatServer();
  const { provider } = await app.call('save_provider', chat.provider);
  await app.call('set_feature_provider', { feature: 'copilot', provider_id: provider.id, fallback_provider_id: null });
  const [run] = (await app.call('list_research_runs', {})).runs;
  await page.getByRole('button', { name: 'Draft a playbook' }).click();
  await expect(page.getByRole('complementary', { name: 'Copilot' })).toContainText('research report on XAUUSD');
  await expect.poll(() => chat.requests[0]?.messages[0]?.content).toContain(`/research/${run?.id}`);
  chat.close();
  await model.close();
});
