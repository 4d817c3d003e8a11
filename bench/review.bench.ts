import { chromium, type Page } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../tests/support/chromium';
import { tempFolder } from '../tests/support/files';
import { type Call, serve, smallEntry } from '../tests/support/processes';
import { enlargeRecord } from './large-record';
import { longestWaitMs } from './main-thread';
import { type Figure, percentile, sample, timeMs } from './measure';
import { serveProbed } from './probed-app';

async function tradeOnce(call: Call) {
  const entry = await smallEntry(call);
  const { request_id } = await call('execute_trade', { ...entry, wait_seconds: 0 });
  const trade_id = (await call('decide_trade_request', { request_id, decision: 'approve' })).trade_id as string;
  await call('change_trade', { action: 'close', trade_id });
  return { session_id: entry.session_id, trade_id };
}

function readsOf(call: Call, { session_id, trade_id }: Awaited<ReturnType<typeof tradeOnce>>) {
  const timezone = 'Europe/Athens';
  const month = { from: new Date(Date.now() - 30 * 86_400_000).toISOString(), timezone };
  return {
    'Dashboard: summary, curve and calendar together': () =>
      Promise.all([
        call('get_dashboard_summary', { timezone }),
        call('get_equity_timeseries', {}),
        call('get_account_performance', month),
      ]),
    Breakdowns: () => call('get_performance_breakdowns', { timezone }),
    'Sessions side by side': () => call('compare_sessions', {}),
    'One session’s statistics': () => call('get_session_statistics', { session_id }),
    'Dashboard in another currency': () => call('get_dashboard_summary', { timezone, reporting_currency: 'EUR' }),
    'Journal, a page of entries for an agent': () => call('list_journal', {}),
    Scorecard: () => call('get_approval_scorecard', {}),
    'Journal, a page': () => call('browse_journal', { limit: 100, cursor: '50000' }),
    'Journal, a search that finds nothing': () => call('browse_journal', { search: 'nowhere' }),
    'Journal, one entry': () => call('get_journal_entry', { trade_id }),
    'Audit record, a page': () => call('list_audit_record', { limit: 100 }),
    'Audit record, one step of a search for nothing': () => call('list_audit_record', { search: 'nowhere' }),
    'Messages, each filter in turn': async () => {
      for (const show of ['all', 'unread', 'needs_action'] as const) {
        for (const category of [undefined, 'trade', 'risk'] as const)
          await call('list_messages', { show, category, limit: 50 });
      }
    },
    'Closed trades': () => call('list_recent_trades', { status: 'closed', account_id: 'practice', limit: 50 }),
    'Trades of a symbol never traded': () => call('list_recent_trades', { symbol: 'NZDUSD' }),
    Requests: () => call('list_trade_requests', { account_id: 'practice', limit: 50 }),
    Deals: () => call('list_deals', { limit: 50 }),
  };
}

/** Runs in the page: scrolls 60 px in each of 240 frames, and gives the time between frames. */
const SCROLL = `(async () => {
  const list = document.querySelector('section[aria-label$=", scrollable"]');
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  while (gaps.length < 240) {
    list.scrollTop += 60;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
})()`;

async function scrolling(page: Page, screen: string, list: string): Promise<Figure> {
  await page.evaluate(`location.hash = '/${screen.toLowerCase()}'`);
  await page.getByRole('list', { name: list }).getByRole('listitem').first().waitFor();
  const gaps = await page.evaluate<number[]>(SCROLL);
  const detail = `median ${percentile(gaps, 50).toFixed(1)} ms`;
  return {
    name: `Scrolling ${screen}, time between frames, p95`,
    value: percentile(gaps, 95),
    unit: 'ms',
    atMost: 34,
    detail,
  };
}

export default async function measure(): Promise<Figure[]> {
  const folder = tempFolder();
  const database = folder.file('app.db');
  const seed = await serve(database);
  await seed.call('update_settings', { toasts: false });
  const made = await tradeOnce(seed.call);
  await seed.stop();
  enlargeRecord(database, { trades: 100_000, messages: 1_000_000 });

  const app = await serveProbed(database);
  const { call, probe } = app;
  const figures: Figure[] = [
    {
      name: 'First dashboard, asked as the app starts',
      value: await timeMs(() => call('get_dashboard_summary', {})),
      unit: 'ms',
    },
  ];
  const { total } = await call('browse_journal', {});
  if (total !== 100_001) throw new Error(`The journal holds ${total} trades`);

  const waits: [string, number][] = [];
  for (const [name, read] of Object.entries(readsOf(call, made))) {
    // The reader keeps what it has worked out until a trade changes, and that is when an open screen asks again.
    const samples = await sample(5, 1, async () => {
      await tradeOnce(call);
      await probe('unwatched');
      return { ms: await timeMs(read), ...(await probe('unwatched')) };
    });
    const median = (field: 'ms' | 'cpuMs') =>
      percentile(
        samples.map((one) => one[field]),
        50,
      );
    const detail = `the first read after a trade; ${median('cpuMs').toFixed(0)} ms of CPU`;
    figures.push({ name, value: median('ms'), unit: 'ms', atMost: 200, detail });
    waits.push([name, percentile(await sample(3, 0, () => longestWaitMs(call, read)), 50)]);
  }
  const exportMs = await longestWaitMs(call, () => call('export_journal', {}));
  figures.push({ name: 'Longest hold on the main thread during an export', value: exportMs, unit: 'ms', atMost: 50 });
  waits.push(['Mark all as read', await longestWaitMs(call, () => call('mark_messages_read', {}))]);
  const [detail, value] = waits.reduce((worst, wait) => (wait[1] > worst[1] ? wait : worst));
  figures.push({ name: 'Longest hold during any other of these', value, unit: 'ms', atMost: 50, detail });

  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const page = await browser.newPage();
  await page.goto(app.url);
  for (const [screen, list] of Object.entries({ Journal: 'Trades', Messages: 'Messages', Audit: 'Records' })) {
    figures.push(await scrolling(page, screen, list));
  }
  await Promise.all([browser.close(), app.stop()]);
  folder.remove();
  return figures;
}
