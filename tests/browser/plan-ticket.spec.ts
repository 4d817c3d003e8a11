import { expect, type Page } from '@playwright/test';
import { goTo, inspect } from './fixtures';
import { button, fill, group, input, pick, test } from './on-gold';

async function openTicket(page: Page) {
  await goTo(page, 'Trades');
  await button(page, 'New order').first().click();
  return page.getByRole('dialog', { name: 'New order' });
}

test('the ticket builds a breakout with a ladder, and says why an impossible one cannot go', async ({ page, app }) => {
  test.slow();
  await page.setViewportSize({ width: 1024, height: 720 });
  const ticket = await openTicket(page);
  const order = group(ticket, 'Order');
  await expect(ticket.getByRole('textbox')).toHaveCount(3);
  await inspect(page, 'plan-ticket-everyday');

  await pick(order, 'Order type', 'Stop-limit');
  await pick(order, 'Size by', 'Lots');
  await ticket.getByRole('switch').check();
  await pick(ticket, 'Stop and target as', 'Distances');
  await fill(order, { 'Trigger price': 2905, 'Limit price': 2906, 'Stop distance': 5, Lots: 1 });
  await button(ticket, 'Add an alternative').click();
  await expect(ticket).toContainText('Give each alternative its price.');
  await pick(group(ticket, 'Alternative 1'), 'Order type', 'Stop');
  await fill(group(ticket, 'Alternative 1'), { 'Order price': 2895 });
  for (let count = 0; count < 5; count++) await button(ticket, 'Add a target').click();
  await expect(button(ticket, 'Add a target')).toBeDisabled();
  for (const place of [5, 4, 3]) await button(ticket, `Remove target ${place}`).click();
  await fill(ticket, { 'Target 1 in R': 1, 'Target 1 share': 60, 'Target 2 in R': 3, 'Target 2 share': 60 });
  await expect(ticket.getByRole('alert')).toHaveText('The targets add up to 120%, which is more than the whole trade.');
  await expect(button(ticket, /^Buy/)).toBeDisabled();
  await inspect(page, 'plan-ticket-impossible');

  await pick(ticket, 'Trail by', 'ATR');
  await pick(ticket, 'ATR bars', 'M15');
  await fill(ticket, { 'Target 2 share': 40, 'Break-even at': 1, 'Past the entry by': 0.1, 'Trail distance': 2 });
  await fill(ticket, { 'Trail starts at': 500, 'Minutes after the fill': 90, 'Cancel if the bid reaches': 2950 });
  await expect(input(ticket, 'Trail starts at')).toHaveAccessibleDescription(/100/);
  await fill(ticket, { 'Trail starts at': 2 });
  await input(ticket, 'End at (your time)').pressSequentially('03');
  await expect(input(ticket, 'End at (your time)')).toHaveAccessibleDescription(/Finish the date and time/);
  await expect(button(ticket, /^(Buy|Place)/)).toBeDisabled();
  await fill(ticket, { 'End at (your time)': '2025-03-04T21:00' });
  await expect(ticket.getByRole('note')).toContainText(
    /The first fill cancels the rest.*Worst case: 507.00 USD.*must be running for the move to break-even, the trail/,
  );
  await input(ticket, 'Trail distance').press('Enter');
  await inspect(page, 'plan-ticket');
  expect((await app.call('list_pending_orders', {})).orders).toEqual([]);

  await button(ticket, 'Place 2 orders on XAUUSD').click();
  await expect(ticket).toHaveCount(0);
  const [{ request_id = '' } = {}] = (await app.call('list_trade_requests', {})).requests;
  const rules = {
    break_even_at_r: 1,
    break_even_offset_r: 0.1,
    trail_distance_atr: 2,
    atr_timeframe: 'M15',
    trail_start_r: 2,
    close_after_minutes: 90,
    close_at: expect.stringContaining('2025-03-04T21:00'),
  };
  const ladder = (first: number, last: number) => ({
    status: 'done',
    volume: 1,
    take_profit: last,
    cancel_if_price: 2950,
    exit_rules: {
      ...rules,
      targets: [
        { price: first, percent: 60 },
        { price: last, percent: 40 },
      ],
    },
  });
  expect((await app.call('get_trade_request', { request_id })).legs).toMatchObject([
    { side: 'buy', order_type: 'stop_limit', price: 2905, limit_price: 2906, stop_loss: 2901, ...ladder(2911, 2921) },
    { side: 'sell', order_type: 'stop', price: 2895, stop_loss: 2900, ...ladder(2890, 2880) },
  ]);
  await page.getByRole('tab', { name: 'Pending' }).click();
  await expect(page.getByRole('row', { name: /Buy 1.00/ })).toContainText('Stop-limit');
});

test('a template is saved, applied and deleted, and a plan that is switched off is not sent', async ({ page, app }) => {
  const ticket = await openTicket(page);
  await ticket.getByRole('switch').check();
  await button(ticket, 'Add a target').click();
  await pick(ticket, 'Target 1 by', 'At price');
  await fill(ticket, { 'Target 1 price': 2910, 'Target 1 share': 50, 'Trail distance': 1.5 });
  await button(ticket, 'Save as').click();
  await fill(ticket, { 'Template name': 'Half and trail' });
  await button(ticket, 'Save').click();
  await expect(ticket.getByRole('alert')).toHaveText('A template fits any trade, so give its targets in R.');
  await inspect(page, 'plan-template');
  await pick(ticket, 'Target 1 by', 'At R');
  await fill(ticket, { 'Target 1 in R': 2 });
  await button(ticket, 'Save').click();
  await expect(ticket.getByRole('combobox', { name: 'Apply a template' })).toHaveValue('Half and trail');
  await page.keyboard.press('Escape');

  await openTicket(page);
  await ticket.getByRole('switch').check();
  await fill(ticket, { 'Stop-loss': 2895.1, 'Break-even at': 3 });
  await pick(ticket, 'Apply a template', 'Half and trail');
  await expect(ticket.getByRole('listitem')).toContainText('Then: 50% closed at 2910.10 (+2R), stop trails by 1.5R.');
  await button(ticket, 'Delete').click();
  await button(ticket, 'Delete the template').click();
  await expect(ticket.getByPlaceholder('None is saved yet')).toBeVisible();
  await expect(input(ticket, 'Trail distance')).toHaveValue('1.5');

  await ticket.getByRole('switch').uncheck();
  await button(ticket, /^Buy [\d.]+ lots of XAUUSD/).click();
  await expect(ticket).toHaveCount(0);
  const [{ trade_id = '' } = {}] = (await app.call('list_positions', {})).positions;
  expect((await app.call('get_trade', { trade_id })).trade.plan.rules).toBeNull();
});

test('the chart’s ticket flattens first, and the chart draws each target until it is taken', async ({ page, app }) => {
  await page.setViewportSize({ width: 1024, height: 720 });
  await app.call('place_order', { symbol: 'XAUUSD', side: 'sell', volume: 0.2, stop_loss: 2910 });
  await goTo(page, 'Chart');
  await page.keyboard.press('Control+k');
  await button(page, 'Order ticket').click();
  const ticket = page.getByRole('region', { name: 'Order ticket' });
  const chart = page.getByRole('figure', { name: /^XAUUSD/ });
  await ticket.getByRole('switch').check();
  await pick(ticket, 'Before it is sent', 'Flatten XAUUSD');
  await pick(ticket, 'Size by', 'Lots');
  await button(ticket, 'Add a target').click();
  await fill(ticket, { Lots: 1, 'Stop-loss': 2895.1, 'Take-profit': 2925, 'Target 1 in R': 1, 'Target 1 share': 30 });
  await expect(chart).toHaveAccessibleDescription(/Draft target 1 at 2905.10, Draft target 2 at 2925.00/);
  await inspect(page, 'plan-chart-ticket');
  await button(ticket, 'End 1 trade, then buy 1.00 lots of XAUUSD').click();
  await expect(chart).toHaveAccessibleDescription(
    'Buy 1.00 at 2900.10, Stop at 2895.10, Target 0.30 at 2905.10, Target 0.70 at 2925.00',
  );
  await inspect(page, 'plan-chart');
  await app.call('step_replay', { bars: 1 });
  await expect(chart).toHaveAccessibleDescription('Buy 0.70 at 2900.10, Stop at 2895.10, Target at 2925.00');

  // The notice of the fill lies over the button, and stays while the pointer is on it.
  await page.mouse.move(0, 0);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await button(page, 'Flatten XAUUSD').click();
  await button(page.getByRole('dialog'), 'Close the XAUUSD buy of 0.70 lots').click();
  await expect(chart).toHaveAccessibleDescription('');
});
