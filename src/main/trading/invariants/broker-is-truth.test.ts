import { describe, expect, it } from 'vitest';
import { startDesk } from '../../../../tests/support/desk';
import { startRig } from '../../../../tests/support/rig';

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

  it('adopts a foreign trade, which can then be closed through a card with no session', async () => {
    const desk = await startDesk();
    await desk.byHand({
      kind: 'open',
      symbol: 'EURUSD',
      side: 'sell',
      type: 'market',
      volume: 0.3,
      price: null,
      stopLoss: null,
      takeProfit: null,
      expiresAt: null,
    });
    const [foreign] = await desk.positions();
    expect(foreign).toMatchObject({ foreign: true, session_id: null, volume: 0.3 });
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
});
