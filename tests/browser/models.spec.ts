import { startChatServer } from '../support/chat-server';
import { goTo, inspect } from './fixtures';
import { expect, test } from './with-model';

test('a plain server’s habits are shown, and a failed cycle keeps its answer and cost', async ({
  page,
  app,
  model,
}) => {
  test.slow();
  await app.call('save_provider', model.provider());
  await app.call('save_provider', { ...model.provider(), name: 'Mistyped', base_url: model.origin });
  model.always(({ body, text }) =>
    body.response_format?.type === 'json_schema'
      ? { status: 400 }
      : {
          text: text.includes('ready') ? '{"ready": true}' : '{"reasoning": "Up.", "action": "long", "confidence": 1}',
          change: (answer) => Object.assign(answer, { usage: undefined }),
        },
  );
  await goTo(page, 'AI Providers');
  for (const button of ['Test compatible', 'Mistyped']) {
    await page.getByRole('listitem', { name: button }).getByRole('button', { name: 'Test' }).click();
  }
  await expect(page.getByText(/It works.*JSON mode.*counts no tokens/)).toBeVisible();
  await expect(page.getByRole('listitem', { name: 'Mistyped' })).toContainText(`try ${model.origin}/v1`);
  await expect(page.getByRole('row', { name: /Test compatible .* about 0.0/ })).toBeVisible();
  await inspect(page, 'providers-habits');

  const { session } = await app.call('create_session', { name: 'Plain', symbol: 'EURUSD' });
  await app.call('start_session', { session_id: session.id });
  await goTo(page, 'Sessions');
  await page.getByRole('main').getByText('Plain').first().click();
  await expect(page.getByText('Failed', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Prompt and answer' }).click();
  await expect(page.getByRole('region', { name: 'Model calls' })).toContainText(/about 0.0\d+ USD.*action is "long"/);
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('"action": "long"');
  await inspect(page, 'cycle-failed');
});

test('the Copilot hides thinking, and says that an answer was cut off', async ({ page, app }) => {
  test.slow();
  const chat = await startChatServer();
  await app.call('save_provider', chat.provider);
  chat.next({ say: '<think>Below the low.</think> Put your stop at 1.1', finish: 'length' });
  await goTo(page, 'Chart');
  await page.keyboard.press('Control+k');
  const dock = page.getByRole('complementary', { name: 'Copilot' });
  await dock.getByLabel('Message to the Copilot').fill('Where does my stop go?');
  await page.keyboard.press('Enter');
  await expect(dock).toContainText(/Put your stop at 1\.1\s*The answer was cut off/);
  await expect(dock).not.toContainText('Below the low');
  await inspect(page, 'copilot-cut');
  chat.close();
});
