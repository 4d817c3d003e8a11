import { describe, expect, it, vi } from 'vitest';
import { codesOf, startDesk } from '../../../../tests/support/desk';
import { startRig } from '../../../../tests/support/rig';

const invalid = (message: RegExp) => ({ code: 'invalid_input', message: expect.stringMatching(message) });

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
      [{ risk_percent: 0.5, stop_loss: 1.1001 }, 'invalid_stop', /must be below the bid/],
      [{ partial_exit_at_r: 1, volume: 0.01 }, 'invalid_volume', /cannot be split/],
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
    for (const [order, message] of [
      [{ volume: 1, risk_percent: 1 }, /exactly one of/],
      [{}, /exactly one of/],
      [{ risk_percent: 1 }, /risk_percent needs a stop_loss/],
      [{ volume: 1, break_even_at_r: 1 }, /Exit rules are measured from a stop_loss/],
      [{ volume: 1, stop_loss: 1.09, partial_exit_percent: 30 }, /needs partial_exit_at_r/],
    ] as const) {
      const placing = desk.trader('place_order', { symbol: 'EURUSD', side: 'buy', ...order });
      await expect(placing).rejects.toMatchObject(invalid(message));
    }
    for (const [change, message] of [
      [{ action: 'close', trade_id, volume: 0.5 }, /Use partial_close/],
      [{ action: 'close_all', trade_id }, /takes no trade_id\.$/],
      [{ action: 'close' }, /needs a trade_id/],
      [{ action: 'partial_close', trade_id }, /needs a volume/],
      [{ action: 'modify', trade_id }, /needs a stop_loss/],
      [{ action: 'close', trade_id, mode: 'virtual' }, /is a live trade on practice/],
      [{ action: 'close', trade_id, account_id: 'another' }, /is a live trade on practice/],
    ] as const) {
      await expect(desk.ask(change)).rejects.toMatchObject(invalid(message));
    }
  });

  it('is denied when the trade cannot take the change', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    const order = await desk.open({ order_type: 'limit', price: 1.099 });
    const denies = async (change: Parameters<typeof desk.ask>[0], code: string, message: RegExp) =>
      expect((await desk.ask(change)).reasons).toEqual([{ code, message: expect.stringMatching(message) }]);

    await denies({ action: 'partial_close', trade_id, volume: 2 }, 'invalid_volume', /Only 1 lots are open/);
    await denies({ action: 'partial_close', trade_id, volume: 0.015 }, 'invalid_volume', /off EURUSD's step/);
    await denies({ action: 'modify', trade_id, price: 1.099 }, 'invalid_price', /Only a pending order/);
    await denies({ action: 'modify', trade_id, stop_loss: 1.0951 }, 'nothing_to_do', /has those levels/);
    await denies({ action: 'modify', trade_id, stop_loss: 1.11 }, 'invalid_stop', /below the bid/);
    await denies({ action: 'modify', trade_id, take_profit: 1.09 }, 'invalid_target', /above the bid/);
    await denies({ action: 'cancel', trade_id }, 'nothing_to_do', /Use close/);
    await denies({ action: 'modify', trade_id: order, price: 1.11 }, 'invalid_price', /below the ask/);
    await denies({ action: 'modify', trade_id: order, price: 1.09 }, 'invalid_stop', /below the order price/);
    await denies({ action: 'close', trade_id: order }, 'nothing_to_do', /Use cancel/);

    await desk.trader('change_trade', { action: 'cancel_all' });
    await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 1 });
    await denies({ action: 'close', trade_id }, 'nothing_to_do', /already closed/);
    await denies({ action: 'cancel', trade_id: order }, 'nothing_to_do', /already cancelled/);
    await denies({ action: 'close_all' }, 'nothing_to_do', /no live positions/);
  });

  it('is denied when a partial close would leave less than the minimum', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    const { feed } = desk.tap.broker;
    vi.spyOn(feed, 'contract').mockResolvedValue({ ...(await feed.contract('EURUSD')), volumeMin: 0.1 });
    const closing = async (volume: number) => codesOf(await desk.ask({ action: 'partial_close', trade_id, volume }));
    expect([await closing(0.9), await closing(0.91)]).toEqual([[], ['invalid_volume']]);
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

describe('an order sized by risk', () => {
  it('may be of the minimum volume, or split into two of it', async () => {
    const desk = await startDesk();
    expect([
      await desk.propose({ risk_percent: 0.006 }),
      await desk.propose({ risk_percent: 0.011, partial_exit_at_r: 1 }),
    ]).toMatchObject([0.01, 0.02].map((volume) => ({ status: 'awaiting_approval', legs: [{ volume }] })));
  });

  it('stays just under the limit only where the price can move before it is sent', async () => {
    const { agent } = await startRig();
    const { bid } = await agent('get_quote', { symbol: 'EURUSD' });
    const below = (distance: number) => Number((bid - distance).toFixed(5));
    const order = { symbol: 'EURUSD', side: 'buy', stop_loss: below(0.002), mode: 'live', risk_percent: 1 } as const;
    for (const [terms, percent, notes] of [
      [{}, 0.97, 1],
      [{ risk_percent: 0.97 }, 0.97, 0],
      [{ risk_percent: 1.5 }, 1.5, 0],
      [{ mode: 'virtual' }, 1, 0],
      [{ order_type: 'limit', price: below(0.001) }, 1, 0],
    ] as const) {
      const preview = await agent('preview_trade', { ...order, ...terms });
      expect([preview.risk_percent, preview.notes.length]).toEqual([percent, notes]);
    }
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
      {
        title: 'Buy 1.00 lots of EURUSD',
        message: 'Practice (practice money). Stop 1.09510, target none. At risk: 507.00 USD.',
      },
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
    await expect(withdraw({ request_id: 'req_none' })).rejects.toThrow(/list_trade_requests/);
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
