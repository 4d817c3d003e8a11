import { chromium } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../tests/support/chromium';
import { tempFolder } from '../tests/support/files';
import { connectAgent, serve, smallEntry } from '../tests/support/processes';
import { type Figure, percentile, sample } from './measure';

/** Runs in the page: the time just after the frame in which a card is first drawn. */
const WHEN_DRAWN = `window.drawnAt = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector('article[aria-label^="Approval"]')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  });
  observer.observe(document.body, { childList: true, subtree: true });
}); 0`;

export default async function measure(): Promise<Figure[]> {
  const folder = tempFolder();
  const app = await serve(folder.file('app.db'));
  await app.call('update_settings', { toasts: false });
  const agent = await connectAgent(folder.file('app.db'));
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const page = await browser.newPage();
  await page.goto(app.url);
  await page.getByText('Connected', { exact: true }).waitFor();
  await page.evaluate('addEventListener("click", () => { window.clickedAt = Date.now() }, true)');
  const entry = await smallEntry(agent.call);

  const samples = await sample(40, 2, async () => {
    await page.evaluate(WHEN_DRAWN);
    const calledAt = Date.now();
    const outcome = agent.call('execute_trade', entry);
    const drawnAt = await page.evaluate<number>('window.drawnAt');
    await page.getByRole('button', { name: 'Approve' }).click();
    const trade_id = (await outcome).trade_id as string;
    // The practice broker stamps a fill with the wall clock as it takes the order.
    const filledAt = Date.parse((await agent.call('get_trade', { trade_id })).trade.opened_at);
    const clickedAt = await page.evaluate<number>('window.clickedAt');
    await app.call('change_trade', { action: 'close', trade_id });
    await page.getByRole('button', { name: 'Close the dock' }).click();
    await page.waitForTimeout(500);
    return { card: drawnAt - calledAt, broker: filledAt - clickedAt };
  });

  await Promise.all([browser.close(), agent.close(), app.stop()]);
  folder.remove();
  return [
    {
      name: 'Call to visible card, p95',
      value: percentile(
        samples.map(({ card }) => card),
        95,
      ),
      unit: 'ms',
      atMost: 150,
    },
    {
      name: 'Approve click to broker call, p95',
      value: percentile(
        samples.map(({ broker }) => broker),
        95,
      ),
      unit: 'ms',
      atMost: 25,
    },
  ];
}
