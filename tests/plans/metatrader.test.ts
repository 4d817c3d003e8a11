import { describe, expect, it } from 'vitest';
import { startMt5Desk } from '../mt5/mt5-desk';
import { startDesk } from '../support/desk';
import { addMt5Account } from '../support/mt5';
import { BREAKOUT, LADDER } from './desk';

describe('plans on MetaTrader 5', () => {
  it.each([true, false])('cancel the other order, and take each target once, with hedging %s', async (hedging) => {
    const desk = await startMt5Desk({ hedging });
    const { book, setPrice } = desk.terminal;
    expect((await desk.buy({ ...BREAKOUT, targets: LADDER })).status).toBe('done');
    expect(book.orders).toMatchObject([
      { type: 4, sl: 1.099, tp: 1.111 },
      { type: 5, sl: 1.101, tp: 1.089 },
    ]);
    setPrice('EURUSD', 1.098);
    await desk.beatUntil(() => book.orders.length === 0);
    setPrice('EURUSD', 1.0915);
    await desk.beatUntil(() => book.positions[0]?.volume === 0.4);
    expect(desk.terminal.sent().filter(({ action }) => action === 1)).toMatchObject([{ volume: 0.6 }]);
  });

  it('cancel the other order of a trade that came and went while the app was off', async () => {
    const desk = await startMt5Desk();
    await desk.buy(BREAKOUT);
    await desk.restart(() => {
      for (const price of [1.1025, 1.0985]) desk.terminal.setPrice('EURUSD', price);
    });
    await desk.beatUntil(() => desk.terminal.book.orders.length === 0);
    expect(desk.terminal.book.positions).toEqual([]);
  });

  it('follow a stop-limit through its trigger to its fill', async () => {
    const desk = await startMt5Desk();
    const { trade_id } = await desk.buy({ order_type: 'stop_limit', price: 1.102, limit_price: 1.101 });
    expect(desk.terminal.sent()).toMatchObject([{ type: 6, price: 1.102, stoplimit: 1.101 }]);
    desk.terminal.setPrice('EURUSD', 1.1025);
    expect(await desk.positions()).toEqual([]);
    desk.terminal.setPrice('EURUSD', 1.1009);
    expect(await desk.positions()).toMatchObject([{ trade_id, entry_price: 1.101 }]);
  });

  it.each([false, true])('allocate an addition to the netted trade, with its reply lost: %s', async (isLost) => {
    const desk = await startMt5Desk({ hedging: false });
    const { trade_id } = await desk.buy({ volume: 0.5 });
    if (isLost) desk.terminal.failNext('order_send', -10005, 'IPC timeout', { executed: true });
    const { request_id } = await desk.buy({ volume: 0.3, stop_loss: 1.097 });
    const request = () => desk.agent('get_trade_request', { request_id });
    await desk.beatUntil(async () => (await request()).status === 'done');
    expect(await desk.positions()).toMatchObject([{ trade_id, volume: 0.8, stop_loss: 1.097 }]);
    expect((await request()).trade_id).toBe(trade_id);
    expect((await desk.agent('list_recent_trades', {})).trades).toHaveLength(1);
  });

  it('keep a trade whole through a close-and-reopen rollover', async () => {
    const desk = await startMt5Desk();
    const { trade_id } = await desk.buy();
    desk.terminal.setPrice('EURUSD', 1.103);
    desk.terminal.closeAndReopen();
    expect(await desk.positions()).toMatchObject([{ trade_id, volume: 1, entry_price: 1.1001 }]);
    desk.terminal.setPrice('EURUSD', 1.105);
    await desk.trader('change_trade', { action: 'close', trade_id: trade_id as string });
    expect(await desk.trade(trade_id)).toMatchObject({
      volume: 1,
      entry_price: 1.1001,
      exit_price: 1.105,
      realized_pnl: 490,
    });
  });

  it('cancel only the symbol that was named', async () => {
    const desk = await startMt5Desk();
    await desk.buy({ order_type: 'limit', price: 1.099 });
    await desk.buy({ symbol: 'USDJPY', order_type: 'limit', price: 149, stop_loss: 148.5, volume: 0.1 });
    const { status, legs } = await desk.trader('change_trade', { action: 'cancel_all', symbol: 'usdjpy' });
    expect([status, legs.length, desk.terminal.book.orders]).toMatchObject(['done', 1, [{ symbol: 'EURUSD' }]]);
  });
});

describe('a follower', () => {
  async function startCopying(bars: number[], { hedging = true } = {}) {
    const desk = await startDesk({ bars });
    const follower = await addMt5Account(desk, { hedging });
    const followers = [{ account_id: follower.accountId, sizing: 'multiplier', multiplier: 0.5 }] as const;
    await desk.trader('set_followers', { session_id: desk.sessionId, followers: [...followers] });
    return { ...desk, follower, book: follower.terminal.book };
  }

  it('gets the whole plan, and runs it on its own prices', async () => {
    const desk = await startCopying([1.1]);
    await desk.open({ ...BREAKOUT, targets: LADDER });
    expect(desk.book.orders).toMatchObject([
      { volume_current: 0.5, tp: 1.111 },
      { volume_current: 0.5, tp: 1.089 },
    ]);
    for (const price of [1.1019, 1.1055]) desk.follower.terminal.setPrice('EURUSD', price);
    await desk.follower.beatUntil(() => desk.book.orders.length === 0 && desk.book.positions[0]?.volume === 0.35);
  });

  it('is not counted in the worst case, which says so', async () => {
    const desk = await startCopying([1.1]);
    await desk.propose(BREAKOUT);
    const [card] = (await desk.trader('list_cards', {})).cards;
    expect(card?.preview.plan[1]).toMatch(/^Worst case on the leading account: 307.00 USD/);
  });

  it('that nets skips a second entry, and does not call the first a stranger’s', async () => {
    const desk = await startCopying([1.1], { hedging: false });
    await desk.open();
    expect((await desk.propose({ volume: 0.2 })).notes[0]).toMatch(
      /^Not copied to .*: the order merges with a net position on one account/,
    );
  });

  it('is reversed with its leader', async () => {
    const desk = await startCopying([1.1]);
    const trade_id = await desk.open();
    const done = await desk.approve(await desk.ask({ action: 'reverse', trade_id, stop_loss: 1.105 }));
    expect([done.status, desk.book.positions]).toMatchObject(['done', [{ type: 1, volume: 0.5, sl: 1.105 }]]);
  });

  it('takes its leader’s new rules', async () => {
    const desk = await startCopying([1.1]);
    const trade_id = await desk.open();
    await desk.approve(await desk.ask({ action: 'set_exits', trade_id, targets: LADDER }));
    desk.follower.terminal.setPrice('EURUSD', 1.106);
    await desk.follower.beatUntil(() => desk.book.positions[0]?.volume === 0.35);
    expect(desk.book.positions).toMatchObject([{ tp: 1.1151 }]);
  });
});
