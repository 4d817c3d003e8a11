import { chromium, type Page } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../tests/support/chromium';
import { exportedBars, SCRIPT_START, tempFolder } from '../tests/support/files';
import { connectAgent, serve } from '../tests/support/processes';
import { type Figure, percentile, sample, timeMs } from './measure';

const BARS = 100_000;

/** Runs in the page: from choosing the Chart screen to just after the frame that draws `bars` bars. */
const timeToDraw = (bars: number) => `new Promise((resolve) => {
  const start = performance.now();
  const observer = new MutationObserver(() => {
    if (!document.querySelector('main').textContent.includes('${bars.toLocaleString('en-GB')} bid bars')) return;
    observer.disconnect();
    // The bars are handed over in an effect, which may follow the first frame.
    const afterFrame = (run) => requestAnimationFrame(() => setTimeout(run));
    afterFrame(() => afterFrame(() => resolve(performance.now() - start)));
  });
  observer.observe(document.body, { childList: true, subtree: true, characterData: true });
  location.hash = '/chart';
})`;

async function openingMs(page: Page, bars: number): Promise<number> {
  const samples = await sample(5, 0, async () => {
    await page.evaluate('location.hash = "/messages"');
    await page.reload();
    await page.getByText('Connected', { exact: true }).waitFor();
    await page.waitForTimeout(300);
    return page.evaluate<number>(timeToDraw(bars));
  });
  return percentile(samples, 50);
}

export default async function measure(): Promise<Figure[]> {
  const folder = tempFolder();
  const app = await serve(folder.file('app.db'));
  const agent = await connectAgent(folder.file('app.db'));
  const closes = Array.from({ length: BARS + 10 }, (_, bar) => 1.1 + Math.sin(bar / 40) / 200 + Math.sin(bar) / 2000);
  await app.call('import_history', { path: folder.write('bars.csv', exportedBars(closes)), symbol: 'EURUSD' });
  await app.call('start_replay', {
    from: new Date(Date.parse(SCRIPT_START) + BARS * 300_000).toISOString(),
    paused: true,
  });

  const series = { symbol: 'EURUSD', timeframe: 'M5' } as const;
  const indicators = ['ema', 'bollinger', 'rsi', 'macd'].map((name) => ({ name }));
  const images = await sample(30, 2, () =>
    timeMs(() => agent.call('render_chart', { ...series, count: 200, indicators })),
  );

  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const page = await browser.newPage();
  await page.goto(app.url);
  await page.getByText('Connected', { exact: true }).waitFor();
  async function opening(depth: number): Promise<number> {
    await app.call('update_chart_workspace', { charts: [{ id: 'bench', ...series, indicators: [], depth }] });
    return openingMs(page, depth);
  }
  const [latest, whole] = [await opening(500), await opening(BARS)];

  await Promise.all([browser.close(), agent.close(), app.stop()]);
  folder.remove();
  return [
    {
      name: 'Chart image over MCP, 200 bars, 4 indicators, p95',
      value: percentile(images, 95),
      unit: 'ms',
      atMost: 150,
    },
    { name: 'Chart opens on the last 500 of 100,000 bars, median', value: latest, unit: 'ms', atMost: 500 },
    { name: 'Chart opens with all 100,000 bars loaded, median', value: whole, unit: 'ms', atMost: 500 },
  ];
}
