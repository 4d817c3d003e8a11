import { expect } from '@playwright/test';
import { goTo, inspect, test as onSimulatedPrices } from './fixtures';
import { button, fill, group, input, pick, test } from './on-gold';

const BUY = { symbol: 'XAUUSD', side: 'buy', volume: 1, stop_loss: 2895.1 } as const;

test('a trade’s page follows its plan, and a change to one rule leaves the others as they stand', async ({
  page,
  app,
}) => {
  await page.setViewportSize({ width: 1024, height: 720 });
  const targets = [
    { at_r: 1, percent: 40 },
    { at_r: 3, percent: 20 },
    { at_r: 5, percent: 40 },
  ];
  const placed = await app.call('place_order', { ...BUY, targets, break_even_at_r: 1, close_after_minutes: 240 });
  const planNow = async () => (await app.call('get_trade', { trade_id: placed.trade_id as string })).trade.plan;
  await goTo(page, 'Trades');
  await page.keyboard.press('Control+k');
  await button(page, 'Buy 1.00 XAUUSD').click();
  const trade = page.getByRole('dialog', { name: 'Trade' });
  const rules = trade.getByRole('list', { name: 'Rules' }).getByRole('listitem');
  await expect(rules).toHaveText(['Stop to entry at +1RWaiting', 'Closed after 240 minutesWaiting']);
  await app.call('step_replay', { bars: 1 });
  await expect(rules.first()).toContainText('Done');
  const orders = group(trade, 'Orders of the plan').getByRole('row');
  await expect(orders.filter({ hasText: 'Target' })).toHaveText([
    /2905.100.40.*Filled/,
    /2915.100.20.*Working/,
    /2925.100.40.*Working/,
  ]);

  const ticket = page.getByRole('dialog', { name: 'Exit rules' });
  await button(trade, 'Change rules').click();
  await expect(ticket).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(ticket).toHaveCount(0);
  await button(trade, 'Change rules').click();
  await fill(ticket, { 'Trail distance': 1 });
  await expect(ticket.getByRole('listitem')).toContainText('stop trails by 1R');
  await inspect(page, 'trade-rules');
  await button(ticket, 'Set the rules').click();
  await expect(ticket).toHaveCount(0);
  await expect(orders.filter({ hasText: /Target.*Working/ })).toHaveText([/2915.100.20/, /2925.100.40/]);
  expect((await planNow()).ends_at).toContain('2025-03-04T20:00');

  await app.call('step_replay', { bars: 1 });
  await expect(group(trade, 'Moves of the stop').getByRole('row')).toContainText([
    'When',
    '2900.102907.00The plan',
    '2895.102900.10The plan',
  ]);
  await expect(group(trade, 'Closes').getByRole('row').last()).toContainText('2905.100.40Take-profit');
  await inspect(page, 'trade-plan');
});

test('the trader closes a percentage, and reverses what is left', async ({ page, app }) => {
  await app.call('place_order', BUY);
  await goTo(page, 'Trades');
  await button(page, 'Buy 1.00 XAUUSD').click();
  await button(page, 'Close all or part').click();
  const close = page.getByRole('dialog', { name: 'Close position' });
  await pick(close, 'Close by', 'Percentage');
  await fill(close, { 'Share to close': 0.5 });
  await expect(close).toContainText('0.5% of 1 lots is under the minimum');
  await fill(close, { 'Share to close': 25 });
  await expect(close.getByRole('listitem')).toContainText('Close 0.25 of 1.00 lots');
  await button(close, 'Close at the market').click();
  await expect(page.getByRole('dialog', { name: 'Trade' })).toContainText('Buy 0.75 XAUUSD');

  await button(page, 'Reverse').click();
  const reverse = page.getByRole('dialog', { name: 'Reverse position' });
  await fill(reverse, { 'Stop-loss': 2895 });
  await expect(input(reverse, 'Stop-loss')).toHaveAccessibleDescription(/above/);
  await fill(reverse, { 'Stop-loss': 2904 });
  await expect(reverse).toContainText('You can lose305.26 USD');
  await inspect(page, 'trade-reverse');
  await button(reverse, 'Close, then open the other side').click();
  await expect(reverse).toHaveCount(0);
  expect((await app.call('list_positions', {})).positions).toMatchObject([{ side: 'sell', volume: 0.75 }]);
});

test('a pending order is replaced with its terms, and stays among its alternatives', async ({ page, app }) => {
  await app.call('place_order', {
    ...BUY,
    order_type: 'stop_limit',
    price: 2905,
    limit_price: 2906,
    stop_loss: 2898,
    cancel_if_price: 2950,
    trail_distance_r: 2,
    alternatives: [{ side: 'sell', order_type: 'stop', price: 2895, stop_loss: 2900 }],
  });
  await goTo(page, 'Trades');
  await page.getByRole('tab', { name: 'Pending' }).click();
  await button(page, 'Buy 1.00 XAUUSD').click();
  await expect(group(page, 'Alternatives')).toContainText('Sell 1.00 at 2895.00, pending');
  await button(page, 'Replace').click();
  const ticket = page.getByRole('dialog', { name: 'New order' });
  await expect(input(ticket, 'Trigger price')).toHaveValue('2905');
  await fill(ticket, { 'Trigger price': 2904 });
  await button(ticket, 'End 1 trade, then buy 1.00 lots of XAUUSD').click();
  await expect(ticket).toHaveCount(0);
  const [{ request_id = '' } = {}] = (await app.call('list_trade_requests', {})).requests;
  expect((await app.call('get_trade_request', { request_id })).legs).toMatchObject([
    { price: 2904, limit_price: 2906, cancel_if_price: 2950, exit_rules: { trail_distance_r: 2 } },
    { kind: 'cancel', status: 'done' },
  ]);
  await app.call('step_replay', { bars: 2 });
  expect((await app.call('list_active_trades', {})).trades).toMatchObject([{ side: 'buy', status: 'open' }]);
});

onSimulatedPrices('a bulk action ends one symbol’s trades, and leaves the other’s', async ({ page, app, agent }) => {
  for (const symbol of ['EURUSD', 'GBPUSD']) {
    const { bid } = await app.call('get_quote', { symbol });
    const order = { symbol, side: 'buy', volume: 0.1, stop_distance: 0.005 } as const;
    await app.call('place_order', order);
    await app.call('place_order', { ...order, order_type: 'limit', price: Number((bid - 0.01).toFixed(5)) });
  }
  await goTo(page, 'Trades');
  await button(page, 'Bulk actions').click();
  const ticket = page.getByRole('dialog');
  await expect(ticket.getByRole('listitem')).toHaveCount(4);
  await pick(ticket, 'Symbol', 'GBPUSD');
  await expect(ticket.getByRole('listitem')).toHaveCount(2);
  await inspect(page, 'bulk-actions');
  await button(ticket, 'End all 2 GBPUSD positions and orders').click();
  await expect(ticket).toHaveCount(0);
  expect((await app.call('list_active_trades', {})).trades.map(({ symbol }) => symbol)).toEqual(['EURUSD', 'EURUSD']);

  await agent.call('execute_trade_action', { action: 'flatten', reasoning: 'News is near.', wait_seconds: 0 });
  const card = page.getByRole('article', { name: 'Approval: End all 2 positions and orders' });
  await expect(card.getByRole('listitem')).toHaveCount(2);
  await expect(card.getByRole('img', { name: /^Chart/ })).toHaveCount(0);
  await expect(button(card, 'Edit')).toHaveCount(0);
});
