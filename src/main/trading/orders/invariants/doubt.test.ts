import { describe, expect, it } from 'vitest';
import { codesOf, type Desk, startDesk } from '../../../../../tests/support/desk';
import { agent } from '../../../app/api/callers';

const OBSTACLES: Record<string, (desk: Desk) => unknown> = {
  stale_quote: (desk) => (desk.tap.quoteAgeMs = 61_000),
  halted: (desk) => desk.agent('halt_trading', { reason: 'A test.' }),
  session_not_running: (desk) => desk.agent('stop_session', { session_id: desk.sessionId }),
  risk_per_trade: (desk) => desk.agent('update_risk_settings', { max_risk_per_trade_percent: 0.001 }),
};

describe('6. Doubt blocks entries, never exits', () => {
  it.each(Object.keys(OBSTACLES))('%s stops all that raises risk, and nothing that lowers it', async (code) => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    const order = await desk.open({ order_type: 'limit', price: 1.099 });
    await OBSTACLES[code]?.(desk);

    expect(codesOf(await desk.propose())).toEqual([code]);
    expect(codesOf(await desk.ask({ action: 'modify', trade_id, stop_loss: 1.095 }))).toEqual([code]);
    expect(codesOf(await desk.ask({ action: 'modify', trade_id: order, price: 1.098 }))).toEqual([code]);
    for (const exit of [
      { action: 'modify', trade_id, stop_loss: 1.096 },
      { action: 'partial_close', trade_id, volume: 0.5 },
      { action: 'close', trade_id },
      { action: 'cancel', trade_id: order },
    ] as const) {
      expect((await desk.approve(await desk.ask(exit))).status).toBe('done');
    }
  });

  it('denies an entry while the broker cannot be read, and still tries a close', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    const waiting = await desk.propose({ volume: 0.5 });
    desk.tap.offline = true;
    expect(codesOf(await desk.propose())).toEqual(['broker_offline']);
    expect(codesOf(await desk.approve(waiting))).toEqual(['broker_offline']);
    const close = await desk.approve(await desk.ask({ action: 'close', trade_id }));
    expect(desk.tap.sent.at(-1)).toMatchObject({ kind: 'close' });
    desk.tap.offline = false;
    expect(await desk.positions()).toEqual([]);
    expect((await desk.request(close)).status).toBe('done');
  });

  it('denies entries while something open has no stop, and refuses to remove one', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    expect(codesOf(await desk.ask({ action: 'modify', trade_id, stop_loss: 0 }))).toEqual(['stop_required']);
    await desk.byHand({ kind: 'modify', ticket: '1', symbol: 'EURUSD', price: null, stopLoss: null, takeProfit: null });
    expect(codesOf(await desk.propose())).toEqual(['unknown_risk']);
    expect((await desk.ask({ action: 'modify', trade_id, stop_loss: 1.05 })).raises_risk).toBe(false);
  });

  it('sends an exit ahead of entries that were approved before it', async () => {
    const desk = await startDesk();
    const close = await desk.ask({ action: 'close', trade_id: await desk.open() });
    const entries = [await desk.propose({ volume: 0.1 }), await desk.propose({ volume: 0.2 })];
    const broker = Promise.withResolvers<void>();
    desk.tap.nextSend = (send) => broker.promise.then(send);
    const outcomes = entries.map((entry) => desk.approve(entry));
    await expect.poll(() => desk.tap.sent).toHaveLength(2);
    outcomes.push(desk.approve(close));
    broker.resolve();
    await Promise.all(outcomes);
    expect(desk.tap.sent.slice(1).map(({ kind }) => kind)).toEqual(['open', 'close', 'open']);
  });

  it('withdraws waiting entries at a halt, keeps waiting exits, and stays halted after a restart', async () => {
    const desk = await startDesk();
    const close = await desk.ask({ action: 'close', trade_id: await desk.open() });
    const entry = await desk.propose();
    await desk.agent('halt_trading', { reason: 'A test.' });
    expect([(await desk.request(entry)).status, (await desk.request(close)).status]).toEqual([
      'withdrawn',
      'awaiting_approval',
    ]);
    await desk.restart();
    await expect(desk.agent('start_session', { session_id: desk.sessionId })).rejects.toThrow(/halted/);
  });

  it('caps waiting entries, and not exits', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.ask({ action: 'partial_close', trade_id, volume: 0.5 });
    const waiting = [];
    for (const name of ['First', 'Second', 'Third']) {
      const call = desk.as(agent(name, 'all'));
      for (let count = 1; count <= 11; count++)
        await call('execute_trade', desk.entry({ idempotency_key: `${name} ${count}` }));
      waiting.push(
        (await desk.agent('list_trade_requests', { status: 'awaiting_approval', limit: 50 })).requests.length,
      );
    }
    expect(waiting).toEqual([11, 21, 21]);
    expect(codesOf(await desk.propose({ volume: 0.5 }))).toEqual(['too_many_waiting']);
    expect((await desk.ask({ action: 'close', trade_id })).status).toBe('awaiting_approval');
    const ticket = { symbol: 'EURUSD', side: 'buy', volume: 0.1, stop_loss: 1.0951 } as const;
    expect((await desk.trader('place_order', ticket)).status).toBe('done');
  });

  it('lets the trader widen a stop in a session that has stopped', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.agent('stop_session', { session_id: desk.sessionId });
    expect((await desk.trader('change_trade', { action: 'modify', trade_id, stop_loss: 1.094 })).status).toBe('done');
  });

  it('still tries a partial close and a cancel from its records while offline', async () => {
    const desk = await startDesk();
    desk.tap.offline = true;
    expect(codesOf(await desk.ask({ action: 'close_all' }))).toEqual(['broker_offline']);
    desk.tap.offline = false;
    const trade_id = await desk.open();
    await desk.open({ order_type: 'limit', price: 1.099 });

    desk.tap.offline = true;
    expect(codesOf(await desk.ask({ action: 'modify', trade_id, stop_loss: 1.096 }))).toEqual(['broker_offline']);
    await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.4 });
    await desk.trader('change_trade', { action: 'cancel_all' });
    expect(desk.tap.sent.slice(2)).toMatchObject([{ kind: 'close', volume: 0.4 }, { kind: 'cancel' }]);
  });
});
