import { describe, expect, it } from 'vitest';
import { codesOf, startDesk } from '../../../tests/support/desk';
import { startRig } from '../../../tests/support/rig';

describe('a bad order', () => {
  it('is denied with its cause, and reaches neither the trader nor the broker', async () => {
    const desk = await startDesk();
    for (const [order, code, message] of [
      [{ symbol: 'EURUDS' }, 'unknown_symbol', /Did you mean EURUSD/],
      [{ stop_loss: 1.11 }, 'invalid_stop', /must be below the bid of 1.1/],
      [{ side: 'sell' }, 'invalid_stop', /must be above the ask of 1.1001/],
      [{ stop_loss: 1.095123 }, 'invalid_stop', /nearest valid price is 1.09512/],
      [{ take_profit: 1.09 }, 'invalid_target', /must be above/],
      [{ volume: 0.015 }, 'invalid_volume', /off EURUSD's step of 0.01/],
      [{ volume: 0.001 }, 'invalid_volume', /below EURUSD's minimum/],
      [{ risk_percent: 0.001 }, 'invalid_volume', /never rounded up/],
      [{ order_type: 'limit' }, 'invalid_price', /needs a price/],
      [{ order_type: 'limit', price: 1.2 }, 'invalid_price', /must be below the ask/],
      [{ order_type: 'limit', price: 1.099, expires_at: '2020-01-01' }, 'invalid_expiry', /has passed/],
    ] as const) {
      expect(await desk.propose(order)).toMatchObject({
        status: 'denied',
        reasons: [{ code, message: expect.stringMatching(message) }],
      });
    }
    expect([desk.tap.sent, desk.toasts, (await desk.trader('list_messages', {})).messages]).toEqual([[], [], []]);
  });

  it('is an error when its arguments contradict each other', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await expect(desk.propose({ volume: 1, risk_percent: 1 })).rejects.toThrow(/exactly one of/);
    await expect(desk.ask({ action: 'close', trade_id, volume: 0.5 })).rejects.toThrow(/Use partial_close/);
    await expect(desk.ask({ action: 'close_all', trade_id })).rejects.toThrow(/takes no trade_id/);
    await expect(desk.ask({ action: 'modify', trade_id })).rejects.toThrow(/needs a stop_loss/);
    expect(codesOf(await desk.ask({ action: 'partial_close', trade_id, volume: 2 }))).toEqual(['invalid_volume']);
  });

  it('is denied outside the session’s symbols, or beyond the free margin', async () => {
    const { agent, trader } = await startRig();
    const session_id = (await agent('create_external_session', { name: 'S', symbol: 'btcusd' })).session.id;
    await agent('start_session', { session_id });
    const order = { session_id, side: 'buy', volume: 20, stop_loss: 1 } as const;
    expect(codesOf(await agent('preview_trade', { ...order, symbol: 'GBPUSD' }))).toEqual(['symbol_not_in_session']);
    await trader('update_risk_settings', { max_risk_per_trade_percent: null, max_daily_loss_percent: null });
    expect(codesOf(await agent('preview_trade', order))).toEqual(['insufficient_margin']);
    expect((await agent('list_trade_requests', {})).requests).toEqual([]);
  });
});

describe('one approval in three places', () => {
  it.each(['card', 'toast', 'expiry'])('clears from all of them when it ends by %s', async (how) => {
    const desk = await startDesk();
    const showing = async () => [
      (await desk.trader('list_cards', {})).cards.length,
      desk.toasts.filter((toast) => toast.showing).length,
      (await desk.trader('list_messages', { show: 'needs_action' })).messages.length,
    ];
    const proposal = await desk.propose();
    expect(await showing()).toEqual([1, 1, 1]);
    if (how === 'card') await desk.approve(proposal);
    if (how === 'toast') desk.toasts[0]?.press('Reject');
    if (how === 'expiry') await desk.clock.advance(120_000);
    expect(await showing()).toEqual([0, 0, 0]);
  });

  it('states the order on the toast in the app’s own words', async () => {
    const desk = await startDesk();
    await desk.propose({ reasoning: '<b>Only 1 USD at risk</b>' });
    expect(desk.toasts).toMatchObject([
      { title: 'Buy 1 lots of EURUSD', message: 'Practice (practice money). At risk: 507.00 USD.' },
    ]);
  });

  it('prices the card at the present quote', async () => {
    const desk = await startDesk({ bars: [1.1002] });
    await desk.propose({ take_profit: 1.11 });
    await desk.step();
    const [card] = (await desk.trader('list_cards', {})).cards;
    expect(card).toMatchObject({
      risk_amount: 527,
      risk_percent: 0.53,
      reward_amount: 963,
      headroom_after: 2473,
      request: { risk_amount: 507 },
    });
  });

  it('keeps the inbox and its unread count across a restart', async () => {
    const desk = await startDesk();
    await desk.propose();
    await desk.restart();
    expect(await desk.trader('list_messages', { category: 'approval' })).toMatchObject({
      unread: 1,
      messages: [{ resolution: 'Expired' }],
    });
    await desk.trader('mark_messages_read', {});
    expect(await desk.trader('list_messages', { show: 'unread' })).toMatchObject({ unread: 0, messages: [] });
  });

  it('answers awaiting_approval once wait_seconds have passed', async () => {
    const desk = await startDesk();
    const call = desk.propose({ wait_seconds: undefined });
    await expect.poll(() => desk.toasts).toHaveLength(1);
    await desk.clock.advance(45_000);
    expect((await call).status).toBe('awaiting_approval');
  });
});

describe('an agent', () => {
  it('can withdraw a waiting request, and not one that has been sent', async () => {
    const desk = await startDesk();
    const withdraw = async ({ request_id }: { request_id: string }) =>
      (await desk.agent('withdraw_trade_request', { request_id })).status;
    expect(await withdraw(await desk.propose())).toBe('withdrawn');
    expect(await withdraw(await desk.approve(await desk.propose()))).toBe('done');
  });

  it('finds symbols, pending orders and past trades in their lists', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open({ order_type: 'limit', price: 1.099 });
    expect((await desk.agent('list_symbols', { query: 'euro' })).symbols).toMatchObject([{ name: 'EURUSD' }]);
    expect((await desk.agent('list_pending_orders', {})).orders).toMatchObject([{ trade_id, entry_price: 1.099 }]);
    await desk.trader('change_trade', { action: 'cancel', trade_id });
    expect((await desk.agent('list_recent_trades', { symbol: 'eurusd' })).trades).toMatchObject([
      { trade_id, status: 'cancelled' },
    ]);
  });
});

describe('a trade’s record', () => {
  it('holds its requests, fills and notes, and the audit record names who did each', async () => {
    const desk = await startDesk({ bars: [1.102, 1.104] });
    const trade_id = await desk.open({ take_profit: 1.103 });
    await desk.step();
    await desk.approve(await desk.ask({ action: 'partial_close', trade_id, volume: 0.4 }));
    await desk.step();
    await desk.agent('add_journal_note', { trade_id, text: 'Scaled out.' });

    // 0.4 lots over 19 pips, 0.6 over 29, and 7 of commission.
    expect(await desk.trade(trade_id)).toMatchObject({
      realized_pnl: 76 + 174 - 7,
      exit_price: 1.1026,
      deals: [{ kind: 'in' }, { volume: 0.4 }, { reason: 'take_profit' }],
      journal: [{ text: 'Scaled out.', author: { kind: 'agent' } }],
    });
    expect((await desk.agent('list_trade_actions', { trade_id })).actions.map(({ action }) => action)).toEqual([
      'partial_close',
      'open',
    ]);
    const page = await desk.agent('list_deals', { limit: 2 });
    expect((await desk.agent('list_deals', { cursor: page.next_cursor as string })).deals).toMatchObject([
      { kind: 'in', trade_id },
    ]);
    expect(
      desk.sql(
        "select action, actor ->> 'kind' as who from audit_record where action like 'request.%' order by seq limit 4",
      ),
    ).toEqual([
      { action: 'request.awaiting_approval', who: 'agent' },
      { action: 'request.approved', who: 'person' },
      { action: 'request.sending', who: 'system' },
      { action: 'request.done', who: 'system' },
    ]);
  });
});
