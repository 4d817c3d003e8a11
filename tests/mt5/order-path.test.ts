import { describe, expect, it } from 'vitest';
import { MAGIC } from '../../src/main/markets/brokers/mt5/protocol';
import { addMt5Account } from '../support/mt5';
import { startMt5Desk } from './mt5-desk';

describe('the order path on MetaTrader 5', () => {
  it('sends an agent’s order only after approval, once, with its stop, to its own terminal', async () => {
    const desk = await startMt5Desk({ suffix: 'm' });
    const other = await addMt5Account(desk);
    const { session } = await desk.agent('create_external_session', { name: 'S', symbol: 'eurusdm', mode: 'live' });
    await desk.agent('start_session', { session_id: session.id });
    const order = { side: 'buy', risk_percent: 0.5, stop_loss: 1.0951, reasoning: 'A test.', wait_seconds: 0 } as const;
    const { request_id, status } = await desk.agent('execute_trade', { session_id: session.id, ...order });
    expect([status, desk.terminal.sent()]).toEqual(['awaiting_approval', []]);

    const done = await desk.trader('decide_trade_request', { request_id, decision: 'approve' });
    expect(done).toMatchObject({ status: 'done', feed: 'broker', money: 'demo' });
    expect(desk.terminal.sent()).toMatchObject([{ symbol: 'EURUSDm', volume: 1, sl: 1.0951, magic: MAGIC }]);
    expect(other.terminal.sent()).toEqual([]);
    expect(await desk.positions()).toMatchObject([{ trade_id: done.trade_id, volume: 1 }]);
  });

  it('settles a lost reply from the tag, and never sends again', async () => {
    const desk = await startMt5Desk();
    desk.terminal.failNext('order_send', -10005, 'IPC timeout', { executed: true });
    const { request_id, status } = await desk.buy();
    expect(status).toBe('unknown');
    const request = () => desk.agent('get_trade_request', { request_id });
    await desk.beatUntil(async () => (await request()).status !== 'unknown');
    expect(await request()).toMatchObject({ status: 'done', reconciled: true, legs: [{ fill_price: 1.1001 }] });
    expect(desk.terminal.sent()).toHaveLength(1);
  });

  it('leaves a timeout with no trace to the trader', async () => {
    const desk = await startMt5Desk();
    desk.terminal.answerNextOrder(10012);
    const { request_id } = await desk.buy();
    expect(await desk.positions()).toEqual([]);
    expect((await desk.agent('get_trade_request', { request_id })).status).toBe('unknown');
    expect(await desk.messages()).toContainEqual(
      expect.objectContaining({ action: { kind: 'settle_request', id: request_id } }),
    );
  });

  it('books a partial fill, a stop hit while the app was off, and a trade made by hand', async () => {
    const desk = await startMt5Desk();
    desk.terminal.book.liquidity = 0.4;
    const { trade_id, legs } = await desk.buy();
    expect(legs).toMatchObject([{ volume: 1, filled_volume: 0.4 }]);
    await desk.restart(() => {
      desk.terminal.setPrice('EURUSD', 1.095);
      desk.terminal.byHand({ symbol: 'USDJPY', type: 1, volume: 0.2 });
    });
    await desk.beatUntil(async () => (await desk.view())?.online);
    const positions = await desk.positions();
    expect(positions).toMatchObject([{ symbol: 'USDJPY', side: 'sell', session_id: null }]);
    expect(await desk.trade(trade_id)).toMatchObject({ status: 'closed', close_reason: 'stop_loss', volume: 0.4 });

    desk.terminal.rollOver();
    const closed = await desk.trader('change_trade', { action: 'close', trade_id: positions[0]?.trade_id });
    expect([closed.status, desk.terminal.book.positions]).toEqual(['done', []]);
  });

  it('keeps a trade whose closing deal is late unexplained until the deal comes', async () => {
    const desk = await startMt5Desk();
    const { trade_id } = await desk.buy();
    desk.terminal.state.dealsShown = desk.terminal.book.deals.length;
    desk.terminal.setPrice('EURUSD', 1.095);
    await desk.positions();
    expect((await desk.trade(trade_id)).status).toBe('open');
    desk.terminal.state.dealsShown = undefined;
    await desk.beatUntil(async () => (await desk.trade(trade_id)).status === 'closed');
    expect(await desk.trade(trade_id)).toMatchObject({ close_reason: 'stop_loss', exit_price: 1.095 });
  });

  it('denies an agent an entry that would net with the trader’s own position', async () => {
    const desk = await startMt5Desk({ hedging: false });
    desk.terminal.byHand({ symbol: 'EURUSD', type: 1, volume: 0.1, sl: 1.105 });
    const { session } = await desk.agent('create_external_session', { name: 'S', symbol: 'EURUSD', mode: 'live' });
    await desk.agent('start_session', { session_id: session.id });
    const order = { session_id: session.id, side: 'buy', volume: 1, stop_loss: 1.0951, reasoning: 'A test.' } as const;
    expect(await desk.agent('execute_trade', order)).toMatchObject({
      status: 'denied',
      reasons: [{ code: 'would_net' }],
    });
    expect((await desk.buy({ symbol: 'USDJPY', volume: 0.1, stop_loss: 149 })).status).toBe('done');
  });

  it('reads a netting reversal as one trade closed and another opened', async () => {
    const desk = await startMt5Desk({ hedging: false });
    const { trade_id } = await desk.buy();
    desk.clock.sleep(10 * 86_400_000);
    desk.terminal.addDeal({ profit: 1 });
    await desk.positions();
    desk.terminal.byHand({ symbol: 'EURUSD', type: 1, volume: 1.5 });
    desk.terminal.rollOver();
    const positions = await desk.positions();
    expect(positions).toMatchObject([{ side: 'sell', volume: 0.5 }]);
    expect(await desk.trade(trade_id)).toMatchObject({ status: 'closed', side: 'buy', volume: 1 });
    await desk.trader('change_trade', { action: 'close', trade_id: positions[0]?.trade_id });
    expect(await desk.trade(positions[0]?.trade_id ?? null)).toMatchObject({
      status: 'closed',
      side: 'sell',
      volume: 0.5,
    });
  });

  it('goes offline with a switched account, a lost server or a closed terminal, and comes back', async () => {
    const desk = await startMt5Desk();
    const { terminal } = desk;
    const { login } = terminal.account;
    await desk.buy();
    const events: string[] = [];
    desk.app().changes.on('account.o', ({ action }) => events.push(action));
    const outages: [RegExp, () => unknown][] = [
      [/now logged in to StandIn-Demo\/7\b/, () => (terminal.account.login = 7)],
      [/no connection to the trade server/, () => (terminal.info.connected = false)],
      [/terminal has closed|did not answer/, terminal.quit],
    ];
    for (const [index, [reason, cause]] of outages.entries()) {
      cause();
      await expect(desk.agent('list_positions', {})).rejects.toThrow(reason);
      expect((await desk.buy()).status).toBe('denied');
      await desk.beatUntil(() => events.length === 2 * index + 1);
      terminal.account.login = login;
      terminal.info.connected = terminal.state.running = true;
      await desk.beatUntil(() => events.length === 2 * index + 2);
    }
    expect(events).toEqual(outages.flatMap(() => ['account.offline', 'account.online']));
    expect([terminal.sent().length, (await desk.positions()).length]).toEqual([1, 1]);
    expect((await desk.messages()).map(({ title }) => title)).toContain(
      'Broker is offline with trades or requests open',
    );
  });

  it('fills virtual trades on the broker’s ticks, and sends nothing', async () => {
    const desk = await startMt5Desk();
    const { trade_id } = await desk.buy({ mode: 'virtual' });
    desk.clock.sleep(500);
    desk.terminal.setPrice('EURUSD', 1.094);
    desk.clock.sleep(200);
    desk.terminal.setPrice('EURUSD', 1.1);
    await desk.beatUntil(async () => (await desk.trade(trade_id)).status === 'closed');
    expect(await desk.trade(trade_id)).toMatchObject({ close_reason: 'stop_loss', exit_price: 1.094 });
    expect(desk.terminal.sent()).toEqual([]);
  });
});
