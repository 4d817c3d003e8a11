import { describe, expect, it } from 'vitest';
import { codesOf, startDesk } from '../../../../tests/support/desk';

describe('3. Saved before sent', () => {
  it('has the request on disk as sending when the broker is called', async () => {
    const desk = await startDesk();
    let onDisk: unknown;
    desk.tap.nextSend = (send) => {
      onDisk = desk.sql('select r.status, l.status as leg from trade_requests r join request_legs l');
      return send();
    };
    await desk.open();
    expect(onDisk).toEqual([{ status: 'sending', leg: 'sending' }]);
  });

  it('settles a lost reply from the broker’s lists, and blocks entries until then', async () => {
    const desk = await startDesk();
    await desk.tap.freezeHistory();
    desk.tap.loseNextReply({ executed: true });
    const lost = await desk.approve(await desk.propose());
    expect(lost.status).toBe('unknown');
    expect(codesOf(await desk.propose({ volume: 0.1 }))).toEqual(['unsettled_order']);
    expect((await desk.propose()).request_id).toBe(lost.request_id);

    desk.tap.thawHistory();
    const [position] = await desk.positions();
    expect(await desk.request(lost)).toMatchObject({ status: 'done', reconciled: true, trade_id: position?.trade_id });
    expect(position).toMatchObject({ foreign: false, session_id: desk.sessionId });
    expect((await desk.propose({ volume: 0.1 })).status).toBe('awaiting_approval');
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('asks the trader when a broker that may lag shows nothing, however long it waits', async () => {
    const desk = await startDesk();
    desk.tap.lags = true;
    desk.tap.loseNextReply({ executed: false });
    const lost = await desk.approve(await desk.propose());
    await desk.clock.advance(3_600_000);
    await desk.restart();
    await desk.positions();
    expect((await desk.request(lost)).status).toBe('unknown');
    const needsAction = async () => (await desk.trader('list_messages', { show: 'needs_action' })).messages;
    expect(await needsAction()).toMatchObject([{ severity: 'critical', action: { kind: 'settle_request' } }]);

    const settled = await desk.trader('settle_trade_request', { request_id: lost.request_id, outcome: 'not_executed' });
    expect(settled).toMatchObject({ status: 'failed', reconciled: true });
    expect(await needsAction()).toEqual([]);
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('settles by itself when a broker that never lags shows nothing', async () => {
    const desk = await startDesk();
    desk.tap.loseNextReply({ executed: false });
    const lost = await desk.approve(await desk.propose());
    await desk.positions();
    expect(codesOf(await desk.request(lost))).toEqual(['not_executed']);
  });

  it('reserves the volume of an unsettled close', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.tap.freezeHistory();
    desk.tap.loseNextReply({ executed: true });
    const lost = await desk.approve(await desk.ask({ action: 'partial_close', trade_id, volume: 0.7 }));
    await desk.approve(await desk.ask({ action: 'close', trade_id }));
    expect(desk.tap.sent.slice(1)).toMatchObject([{ volume: 0.7 }, { volume: 0.3 }]);

    desk.tap.thawHistory();
    expect((await desk.trade(trade_id)).status).toBe('closed');
    expect(await desk.request(lost)).toMatchObject({ status: 'done', legs: [{ filled_volume: 0.7 }] });
  });

  it.each([{ action: 'modify', stop_loss: 1.088 }, { action: 'cancel' }] as const)(
    'settles a lost $action from what the order has become',
    async (change) => {
      const desk = await startDesk();
      const trade_id = await desk.open({ order_type: 'limit', price: 1.09, stop_loss: 1.085 });
      desk.tap.loseNextReply({ executed: true });
      const lost = await desk.approve(await desk.ask({ ...change, trade_id }));
      await desk.positions();
      expect(await desk.request(lost)).toMatchObject({ status: 'done', reconciled: true });
    },
  );

  it('treats what was being sent at a crash as unknown, and finds it', async () => {
    const desk = await startDesk();
    const filled = await desk.approve(await desk.propose());
    await desk.restart(() => {
      desk.sql("update trade_requests set status = 'sending'");
      desk.sql("update request_legs set status = 'sending', trade_id = null");
      desk.sql('delete from trades');
      desk.sql('delete from deals');
    });
    expect(await desk.positions()).toMatchObject([{ request_id: filled.request_id }]);
    expect(await desk.request(filled)).toMatchObject({ status: 'done', reconciled: true });
    expect(desk.tap.sent).toHaveLength(1);
  });
});
