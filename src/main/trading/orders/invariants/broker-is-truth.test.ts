import { describe, expect, it, vi } from 'vitest';
import { startDesk } from '../../../../../tests/support/desk';
import { startRig } from '../../../../../tests/support/rig';

describe('8. The broker is the truth', () => {
  it('books a stop that is hit, tells the trader, and withdraws the card that it made pointless', async () => {
    const desk = await startDesk({ bars: [1.094] });
    const trade_id = await desk.open();
    const close = await desk.ask({ action: 'close', trade_id });
    await desk.step();
    expect((await desk.request(close)).status).toBe('withdrawn');
    expect(await desk.trade(trade_id)).toMatchObject({
      status: 'closed',
      close_reason: 'stop_loss',
      realized_pnl: -507,
    });
    expect((await desk.trader('list_messages', {})).messages[0]?.title).toMatch(/^Stop-loss hit/);
  });

  it('adopts and follows a foreign trade, which can then be closed through a card with no session', async () => {
    const desk = await startDesk();
    await desk.openByHand({ volume: 0.3 });
    const [foreign] = await desk.positions();
    expect(foreign).toMatchObject({ foreign: true, session_id: null, volume: 0.3 });
    await desk.byHand({ kind: 'modify', ticket: '1', symbol: 'EURUSD', price: null, stopLoss: 1.11, takeProfit: null });
    expect(await desk.positions()).toMatchObject([{ stop_loss: 1.11 }]);
    await desk.approve(await desk.ask({ action: 'close', trade_id: foreign?.trade_id }));
    expect(await desk.positions()).toEqual([]);
  });

  it('books what happened while the app was off', async () => {
    const rig = await startRig();
    const { bid } = await rig.agent('get_quote', { symbol: 'EURUSD' });
    const [stop_loss, take_profit] = [bid - 0.001, bid + 0.001].map((price) => Number(price.toFixed(5)));
    const { trade_id } = await rig.trader('place_order', {
      symbol: 'EURUSD',
      side: 'buy',
      volume: 1,
      stop_loss,
      take_profit,
    });
    await rig.restart(() => rig.clock.sleep(10 * 86_400_000));

    const { trade } = await rig.agent('get_trade', { trade_id: trade_id as string });
    expect([stop_loss, take_profit]).toContain(trade.exit_price);
    expect((await rig.agent('get_account_info', {})).balance).toBe(100_000 + trade.realized_pnl);
  });

  it('reports offline as an error or a marked null, never as nothing', async () => {
    const desk = await startDesk();
    await desk.open();
    desk.tap.offline = true;
    await expect(desk.positions()).rejects.toMatchObject({ code: 'unavailable' });
    await expect(desk.agent('get_risk_status', {})).rejects.toMatchObject({ code: 'unavailable' });
    expect(await desk.agent('get_briefing', {})).toMatchObject({
      accounts: [{ online: false, risk: null }],
      active_trades: [{ status: 'open', floating_pnl: null }],
      notes: [expect.stringMatching(/cannot be reached/)],
    });
  });

  it('refuses to delete a session with a request or trade open, and keeps its record afterwards', async () => {
    const desk = await startDesk();
    const remove = () => desk.agent('delete_session', { session_id: desk.sessionId });
    const proposal = await desk.propose();
    await expect(remove()).rejects.toMatchObject({ code: 'conflict' });
    const trade_id = (await desk.approve(proposal)).trade_id as string;
    await expect(remove()).rejects.toMatchObject({ code: 'conflict' });
    await desk.trader('change_trade', { action: 'close', trade_id });

    expect((await remove()).session).toMatchObject({ archived: true, state: 'stopped' });
    expect((await desk.agent('list_sessions', {})).sessions).toEqual([]);
    expect((await desk.trade(trade_id)).session_id).toBe(desk.sessionId);
  });

  it('books a fill as the broker reports it, before its lists show it', async () => {
    const desk = await startDesk();
    await desk.tap.freezeHistory();
    desk.tap.nextSend = async () => ({ outcome: 'done', ticket: '77', price: 1.1002, volume: 0.4 });
    const short = await desk.approve(await desk.propose());
    expect(short).toMatchObject({ status: 'done', notes: ['Only 0.40 of 1.00 lots of EURUSD were filled.'] });
    const resting = await desk.approve(await desk.propose({ order_type: 'limit', price: 1.099 }));
    expect(resting.notes).toEqual([]);
    expect((await desk.agent('list_active_trades', {})).trades).toMatchObject([
      { trade_id: resting.trade_id, status: 'pending', volume: 1, entry_price: 1.099 },
      { trade_id: short.trade_id, status: 'open', volume: 0.4, entry_price: 1.1002 },
    ]);

    const trade_id = resting.trade_id as string;
    // Such lists cannot show whether some of it had filled.
    const { request_id, status } = await desk.trader('change_trade', { action: 'cancel', trade_id });
    expect([status, (await desk.trade(trade_id)).status]).toEqual(['unknown', 'pending']);
    await desk.trader('settle_trade_request', { request_id, outcome: 'executed' });
    expect((await desk.trade(trade_id)).status).toBe('cancelled');
  });

  it('gives up on a position that the broker never explains, and warns the trader', async () => {
    const desk = await startDesk();
    await desk.tap.freezeHistory();
    const trade_id = await desk.open();
    desk.tap.loseNextReply({ executed: false });
    const close = await desk.trader('change_trade', { action: 'close', trade_id });
    await desk.clock.advance(5 * 60_000);
    expect(await desk.trade(trade_id)).toMatchObject({ status: 'closed', close_reason: 'other' });
    expect((await desk.trader('list_messages', { category: 'trade' })).messages).toContainEqual(
      expect.objectContaining({ severity: 'warning', title: 'Result unknown: EURUSD buy of 1.00 lots' }),
    );
    expect((await desk.request(close)).status).toBe('unknown');
  });

  it('follows an order from its placing to its cancelling in the terminal, and withdraws only its cards', async () => {
    const desk = await startDesk();
    const entry = await desk.propose();
    await desk.openByHand({ type: 'limit', price: 1.11 });
    const [order] = (await desk.agent('list_pending_orders', {})).orders;
    expect(order).toMatchObject({ foreign: true, order_type: 'limit', digits: 5 });
    const trade_id = order?.trade_id as string;
    const cancel = await desk.ask({ action: 'cancel', trade_id });

    await desk.byHand({ kind: 'cancel', ticket: '1', symbol: 'EURUSD' });
    expect((await desk.trade(trade_id)).status).toBe('cancelled');
    expect(await Promise.all([cancel, entry].map(desk.request))).toMatchObject([
      { status: 'withdrawn', reasons: [{ code: 'trade_changed' }] },
      { status: 'awaiting_approval' },
    ]);
    expect((await desk.trader('list_messages', { category: 'trade' })).messages).toMatchObject([
      { severity: 'info', title: expect.stringMatching(/^Order expired or was cancelled/) },
      { title: expect.stringMatching(/^Opened outside Countersign/) },
    ]);
  });

  it('books a trade that was opened and closed between two looks', async () => {
    const desk = await startDesk();
    await desk.openByHand({});
    await desk.byHand({ kind: 'close', ticket: '1', symbol: 'EURUSD', volume: 1 });
    await desk.positions();
    expect((await desk.agent('list_recent_trades', {})).trades).toMatchObject([
      { status: 'closed', foreign: true, side: 'sell', order_type: 'market', realized_pnl: -17 },
    ]);
  });

  it('reads again when a trade is closed between its reading the positions and the deals', async () => {
    const desk = await startDesk();
    await desk.openByHand({});
    const { reader } = desk.tap.broker;
    vi.spyOn(reader, 'deals').mockImplementationOnce(async (since) => {
      await desk.byHand({ kind: 'close', ticket: '1', symbol: 'EURUSD', volume: 1 });
      const deals = await reader.deals(since);
      await desk.openByHand({ volume: 0.5 });
      return deals;
    });
    expect(await desk.positions()).toMatchObject([{ volume: 0.5, commission: -1.75 }]);
  });
});
