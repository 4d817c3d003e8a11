// Retakes the manual's pictures, on a replay of a fixed stretch of the simulated market.
import { expect, type Locator, type Page } from '@playwright/test';
import { PRESETS } from '#shared/risk-presets';
import { cardOn, goTo, test } from '../browser/fixtures';
import { exportedBars, type ScriptedBar } from '../support/files';
import { type Call, ROOT } from '../support/processes';

const HISTORY = { from: '2025-02-24T00:00:00Z', to: '2025-03-22T00:00:00Z' };
const REPLAY_FROM = '2025-03-03T08:00:00Z';
const PAST_PROPOSALS = 24;
const BARS_BETWEEN_PROPOSALS = 64;

const MARKETS = {
  EURUSD: { digits: 5, spread: 4, stop: 0.002 },
  GBPUSD: { digits: 5, spread: 7, stop: 0.0025 },
  XAUUSD: { digits: 2, spread: 18, stop: 10 },
};
type Market = keyof typeof MARKETS;
const SYMBOLS = Object.keys(MARKETS) as Market[];

async function simulatedBars(call: Call, symbol: Market): Promise<string> {
  const bars: ScriptedBar[] = [];
  for (let from: string | null = HISTORY.from; from !== null; ) {
    const page = await call('get_candles_range', { symbol, timeframe: 'M15', from, to: HISTORY.to, limit: 800 });
    for (const [, open, high, low, close] of page.candles) bars.push([open, high, low, close]);
    from = page.next_from;
  }
  return exportedBars(bars, { ...MARKETS[symbol], start: HISTORY.from, minutes: 15 });
}

/** A trade in the direction of the last four hours, with its target at one and a half times its stop. */
async function withTheTrend(call: Call, symbol: Market) {
  const { digits, stop } = MARKETS[symbol];
  const { candles } = await call('get_candles', { symbol, timeframe: 'M15', count: 16 });
  const { bid } = await call('get_quote', { symbol });
  const rising = bid > (candles[0]?.[1] ?? bid);
  const ahead = (distance: number) => Number((bid + (rising ? distance : -distance)).toFixed(digits));
  return {
    symbol,
    side: rising ? 'buy' : 'sell',
    risk_percent: 0.5,
    stop_loss: ahead(-stop),
    take_profit: ahead(1.5 * stop),
    reasoning: `${symbol} has ${rising ? 'risen' : 'fallen'} over the last four hours, and this trade follows that move.`,
  } as const;
}

async function take(page: Page, name: string, part: Page | Locator = page): Promise<void> {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  await page.mouse.move(0, 0);
  // Charts paint on a canvas, which gives no sign that it has finished.
  await page.waitForTimeout(1500);
  await part.screenshot({ path: `${ROOT}docs/images/${name}.png`, animations: 'disabled' });
}

test('the pictures of the manual', async ({ page, app, agent, folder }) => {
  test.setTimeout(600_000);
  // An open page would redraw at every bar of the weeks that are played first.
  await page.goto('about:blank');
  for (const symbol of SYMBOLS) {
    const path = folder.write(`${symbol}.csv`, await simulatedBars(app.call, symbol));
    await app.call('import_history', { path, symbol });
  }
  await app.call('start_replay', { from: REPLAY_FROM, paused: true });
  await app.call('update_risk_settings', { account_id: 'practice', ...PRESETS.ftmo_2_step.limits });
  await app.call('set_protections', {});
  const { session } = await agent.call('create_external_session', {
    name: 'Trend following',
    symbol: 'EURUSD',
    other_symbols: SYMBOLS.slice(1),
    mode: 'live',
  });
  await agent.call('start_session', { session_id: session.id });
  const propose = async (symbol: Market) =>
    agent.call('execute_trade', {
      ...(await withTheTrend(agent.call, symbol)),
      session_id: session.id,
      wait_seconds: 0,
    });
  const decide = async (symbol: Market, decision: 'approve' | 'reject') =>
    app.call('decide_trade_request', { request_id: (await propose(symbol)).request_id, decision });

  for (let index = 0; index < PAST_PROPOSALS; index++) {
    await decide(SYMBOLS[index % SYMBOLS.length] as Market, index % 5 === 4 ? 'reject' : 'approve');
    await app.call('step_replay', { bars: BARS_BETWEEN_PROPOSALS });
  }
  await decide('GBPUSD', 'approve');
  await decide('XAUUSD', 'approve');
  await app.call('step_replay', { bars: 3 });
  await app.call('mark_messages_read', {});
  await app.call('update_chart_workspace', {
    watchlist: SYMBOLS,
    charts: [{ id: 'euro', symbol: 'EURUSD', timeframe: 'M15', indicators: [{ name: 'ema', params: { period: 50 } }] }],
  });

  await page.goto(app.url);
  await page.getByRole('button', { name: 'Hide', exact: true }).click();
  await goTo(page, 'Risk');
  await expect(page.getByRole('group', { name: 'Overall loss' })).toBeVisible();
  await take(page, 'risk');

  await goTo(page, 'Chart');
  await page.getByRole('button', { name: 'Order ticket' }).click();
  const ticket = page.getByRole('region', { name: 'Order ticket' });
  const { bid } = await app.call('get_quote', { symbol: 'EURUSD' });
  await ticket.getByLabel('Stop-loss').fill((bid - 0.002).toFixed(5));
  await ticket.getByLabel('Take-profit').fill((bid + 0.003).toFixed(5));
  await expect(ticket.getByRole('button', { name: /^Buy [\d.]+ lots of EURUSD/ })).toBeEnabled();
  await take(page, 'chart');
  await page.reload();

  await goTo(page, 'Dashboard');
  await expect(page.getByRole('table', { name: 'P&L calendar' })).toContainText(/\d trades?/);
  await take(page, 'dashboard');

  await goTo(page, 'Journal');
  await page.getByRole('list', { name: 'Trades' }).getByRole('link').nth(3).click();
  await expect(page.getByRole('figure', { name: /the stop and the exits/ })).toBeVisible();
  await take(page, 'journal');
  await page.keyboard.press('Escape');

  await goTo(page, 'Home');
  await propose('EURUSD');
  await expect(cardOn(page).getByRole('button', { name: 'Approve' })).toBeEnabled();
  await take(page, 'home');
  await take(page, 'card', cardOn(page));
});
