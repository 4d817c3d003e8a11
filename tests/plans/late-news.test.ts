import { describe, expect, it } from 'vitest';
import { startMt5Desk } from '../mt5/mt5-desk';
import { startFollowedDesk } from '../support/copying';
import { BREAKOUT } from './desk';

describe('while the ledger is behind its broker', () => {
  it('a leader’s close ends a copy that has filled unseen', async () => {
    const desk = await startFollowedDesk();
    const trade_id = await desk.open({ order_type: 'limit', price: 1.099 });
    for (const { terminal } of [desk, desk.funded]) terminal.setPrice('EURUSD', 1.0985);
    expect(await desk.trader('change_trade', { action: 'close', trade_id })).toMatchObject({
      status: 'done',
      legs: [{ kind: 'close' }, { kind: 'close' }],
    });
    expect(desk.copied()).toEqual([]);
  });

  it('a reverse of a net position that has ended leaves the next one alone', async () => {
    const desk = await startMt5Desk({ hedging: false });
    const trade_id = (await desk.buy({ volume: 0.2 })).trade_id as string;
    desk.terminal.state.dealsShown = desk.terminal.book.deals.length;
    await desk.buy({ flatten_first: true });
    const reversed = await desk.trader('change_trade', { action: 'reverse', trade_id, stop_loss: 1.105 });
    expect(reversed).toMatchObject({ status: 'denied', reasons: [{ code: 'trade_changed' }] });
    expect(desk.terminal.book.positions).toMatchObject([{ volume: 1 }]);
  });

  it('no entry is judged on a net position that is listed without its last addition', async () => {
    const desk = await startMt5Desk({ hedging: false });
    for (const volume of [0.2, 0.3]) await desk.buy({ volume });
    const list = (volume: number) => Object.assign(desk.terminal.book.positions[0] ?? {}, { volume });
    list(0.2);
    expect(await desk.buy({ volume: 0.1 })).toMatchObject({ status: 'denied', reasons: [{ code: 'unsettled_order' }] });
    list(0.5);
    expect((await desk.buy({ volume: 0.1 })).status).toBe('done');
  });

  it('"carried out" does not take a trade that was opened by hand for a lost order', async () => {
    const desk = await startMt5Desk();
    desk.terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 0.3, sl: 1.099 });
    desk.terminal.answerNextOrder(10012);
    const { request_id } = await desk.buy();
    await expect(desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).rejects.toThrow(
      /lists no trade that fits/,
    );
  });

  it('"carried out" does not take an alternative that was cancelled for one that has filled', async () => {
    const desk = await startMt5Desk();
    const { terminal } = desk;
    terminal.next('order_send', (proceed) => {
      const answer = proceed();
      terminal.next('order_send', (second) => {
        second();
        Object.assign(terminal.book.orders.at(-1) ?? {}, { comment: '' });
        return { retcode: 10012, request: {} };
      });
      return answer;
    });
    const { request_id } = await desk.buy(BREAKOUT);
    const { trades } = await desk.agent('list_active_trades', {});
    const trade_id = trades.find(({ side }) => side === 'sell')?.trade_id as string;
    await desk.trader('change_trade', { action: 'cancel', trade_id });
    expect((await desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).status).toBe('done');
    let beats = 0;
    await desk.beatUntil(() => ++beats > 5);
    expect(terminal.book.orders).toHaveLength(1);
  });

  it('"carried out" does not take an unlike trade before the history says who opened it', async () => {
    const desk = await startMt5Desk();
    desk.terminal.answerNextOrder(10012);
    const { request_id } = await desk.buy();
    desk.terminal.state.dealsShown = desk.terminal.book.deals.length;
    desk.terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 0.3, sl: 1.099 });
    await expect(desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).rejects.toThrow(
      /lists no trade that fits/,
    );
  });
});
