import { setImmediate } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { codesOf, type Desk, startDesk } from '../../../../../tests/support/desk';

const LIMIT = { order_type: 'limit', price: 1.099 } as const;

/** Approves a change whose reply is lost at a broker that may lag. */
async function lose(desk: Desk, change: Parameters<Desk['ask']>[0], { executed = false } = {}) {
  desk.tap.lags = true;
  desk.tap.loseNextReply({ executed });
  return desk.approve(await desk.ask(change));
}

async function afterLook(desk: Desk, request: { request_id: string }) {
  await desk.positions();
  const outcome = await desk.request(request);
  return [outcome.status, ...codesOf(outcome)];
}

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
    expect(lost).toMatchObject({ status: 'unknown', reasons: [{ code: 'reply_lost' }], quotes: { filled: null } });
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
    await expect.poll(async () => codesOf(await desk.request(lost)), { interval: 1 }).toEqual(['not_executed']);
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

  it('never sends the legs that a crash left waiting', async () => {
    const desk = await startDesk();
    await desk.open({ volume: 0.1 });
    await desk.open({ volume: 0.2 });
    await desk.open({ volume: 0.3 });
    const { request_id } = await desk.ask({ action: 'close_all' });
    desk.tap.lags = true;
    await desk.restart(() => {
      desk.sql("update trade_requests set status = 'sending' where id = ?", request_id);
      for (const [position, status] of ['done', 'sending'].entries()) {
        desk.sql(
          'update request_legs set status = ? where request_id = ? and position = ?',
          status,
          request_id,
          position,
        );
      }
    });
    expect(await desk.request({ request_id })).toMatchObject({
      status: 'unknown',
      legs: [{ status: 'done' }, { status: 'unknown' }, { status: 'not_sent' }],
      notes: [expect.stringMatching(/Do not send it again/)],
      reasons: [{ code: 'reply_lost' }, { code: 'interrupted' }],
    });

    expect(
      await desk.trader('settle_trade_request', { request_id, outcome: 'not_executed', note: 'Seen.' }),
    ).toMatchObject({
      status: 'failed',
      legs: [{ status: 'done' }, { status: 'failed' }, { status: 'not_sent' }],
      note: 'Seen.',
    });
    expect(desk.tap.sent).toHaveLength(3);
  });

  it('lets the trader settle only what is unknown, and only once', async () => {
    const desk = await startDesk();
    const settle = ({ request_id }: { request_id: string }, outcome: 'executed' | 'not_executed') =>
      desk.trader('settle_trade_request', { request_id, outcome });
    const filled = await desk.approve(await desk.propose());
    await expect(settle(filled, 'not_executed')).rejects.toMatchObject({ code: 'conflict' });
    const lost = await lose(desk, { action: 'close', trade_id: filled.trade_id as string });
    expect([await settle(lost, 'not_executed'), await settle(lost, 'executed')]).toMatchObject([
      { status: 'failed', reasons: [{ code: 'not_executed' }] },
      { status: 'failed', reasons: [{ code: 'not_executed' }] },
    ]);
  });

  it('finds a lost order that rests, though it has no deal', async () => {
    const desk = await startDesk();
    desk.tap.loseNextReply({ executed: true });
    const lost = await desk.approve(await desk.propose(LIMIT));
    expect(await afterLook(desk, lost)).toEqual(['done']);
    expect((await desk.request(lost)).legs).toMatchObject([{ filled_volume: null }]);
    expect((await desk.agent('list_pending_orders', {})).orders).toMatchObject([
      { request_id: lost.request_id, order_type: 'limit', risk_amount: 397 },
    ]);
  });

  it('takes no lost change for done while a level is not as it was sent', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open(LIMIT);
    const lost = [
      await lose(desk, { action: 'modify', trade_id, stop_loss: 1.096 }),
      await lose(desk, { action: 'modify', trade_id, take_profit: 1.12 }),
      await lose(desk, { action: 'cancel', trade_id }),
    ];
    for (const request of lost) expect(await afterLook(desk, request)).toEqual(['unknown', 'reply_lost']);
  });

  it('takes no lost move for done while the order is where it was', async () => {
    const desk = await startDesk();
    const lost = await lose(desk, { action: 'modify', trade_id: await desk.open(LIMIT), price: 1.098 });
    expect(await afterLook(desk, lost)).toEqual(['unknown', 'reply_lost']);
  });

  it('fails a lost cancel whose order fills, and a lost close or stop whose trade is stopped out', async () => {
    const desk = await startDesk({ bars: [1.098, 1.09] });
    const trade_id = await desk.open(LIMIT);
    const cancel = await lose(desk, { action: 'cancel', trade_id });
    await desk.step();
    expect(await afterLook(desk, cancel)).toEqual(['failed', 'trade_changed', 'left_open']);

    const lost = [
      await lose(desk, { action: 'close', trade_id }),
      await lose(desk, { action: 'modify', trade_id, stop_loss: 1.096 }),
    ];
    await desk.step();
    for (const request of lost) expect(await afterLook(desk, request)).toEqual(['failed', 'trade_changed']);
  });

  it('waits out a lagging history before it takes a vanished order for cancelled', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open(LIMIT);
    const tighten = await lose(desk, { action: 'modify', trade_id, stop_loss: 1.096 });
    const cancel = await lose(desk, { action: 'cancel', trade_id }, { executed: true });
    await desk.clock.advance(5 * 60_000 - 1);
    expect(await afterLook(desk, cancel)).toEqual(['unknown', 'reply_lost']);
    await desk.clock.advance(1);
    expect(await afterLook(desk, cancel)).toEqual(['done']);
    expect(await afterLook(desk, tighten)).toEqual(['failed', 'trade_changed']);
  });

  it('counts a lost entry at its full risk meanwhile', async () => {
    const desk = await startDesk();
    desk.tap.lags = true;
    desk.tap.loseNextReply({ executed: false });
    await desk.approve(await desk.propose({ side: 'sell', stop_loss: 1.105 }));
    expect(await desk.agent('get_risk_status', {})).toMatchObject({
      open_risk: 507,
      trades_today: 1,
      breaches: [{ code: 'unsettled_order' }],
    });
  });

  it('answers that it is sending when the broker is silent for ten seconds', async () => {
    const desk = await startDesk();
    const broker = Promise.withResolvers<void>();
    desk.tap.nextSend = (send) => broker.promise.then(send);
    const outcome = desk.approve(await desk.propose());
    await expect.poll(() => desk.tap.sent, { interval: 1 }).toHaveLength(1);
    await desk.clock.advance(10_000);
    broker.resolve();
    expect((await outcome).status).toBe('sending');
  });

  it('treats a fill that could not be saved as unknown, and finds it', async () => {
    const desk = await startDesk();
    desk.sql(
      "create trigger full before insert on trades when not new.confirmed begin select raise(fail, 'full'); end",
    );
    const outcome = await desk.approve(await desk.propose());
    expect(desk.loggedErrors.splice(0)).toMatchObject([{ err: { message: 'full' }, request: outcome.request_id }]);
    expect(await afterLook(desk, outcome)).toEqual(['done']);
    expect((await desk.request(outcome)).reconciled).toBe(true);
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('lets every approved order finish before it quits, and answers those who wait', async () => {
    const desk = await startDesk();
    const proposals = [await desk.propose({ volume: 0.1 }), await desk.propose({ volume: 0.2 })];
    const { request_id } = await desk.propose();
    const undecided = desk.agent('get_trade_request', { request_id, wait_seconds: 30 });
    desk.tap.nextSend = (send) => setImmediate().then(send);
    const outcomes = proposals.map((proposal) => desk.approve(proposal));
    await desk.restart();
    expect((await Promise.all([...outcomes, undecided])).map(({ status }) => status)).toEqual([
      'done',
      'done',
      'awaiting_approval',
    ]);
  });

  it('finds a lost entry by its position while its deal lags, and books the deal when it comes', async () => {
    const desk = await startDesk();
    desk.tap.lags = true;
    const lagging = vi.spyOn(desk.tap.broker.reader, 'deals').mockResolvedValue([]);
    desk.tap.loseNextReply({ executed: true });
    const lost = await desk.approve(await desk.propose());
    expect(await desk.positions()).toMatchObject([{ request_id: lost.request_id, commission: 0 }]);
    expect((await desk.request(lost)).legs).toMatchObject([{ status: 'done', fill_price: 1.1001, filled_volume: 1 }]);

    lagging.mockRestore();
    await desk.clock.advance(5000);
    expect(await desk.positions()).toMatchObject([{ commission: -3.5 }]);
  });

  it('knows a lost entry for ours though it was closed before it was ever seen', async () => {
    const desk = await startDesk();
    await desk.tap.freezeHistory();
    desk.tap.loseNextReply({ executed: true });
    const lost = await desk.approve(await desk.propose());
    await desk.byHand({ kind: 'close', ticket: '1', symbol: 'EURUSD', volume: 1 });
    desk.tap.thawHistory();
    expect(await afterLook(desk, lost)).toEqual(['done']);
    expect((await desk.agent('list_recent_trades', {})).trades).toMatchObject([
      { status: 'closed', request_id: lost.request_id, session_id: desk.sessionId },
    ]);
  });

  it('closes the other positions when an unsettled close reserves one', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.open({ volume: 0.2 });
    await lose(desk, { action: 'close', trade_id });
    expect((await desk.agent('get_risk_status', {})).open_positions).toBe(2);
    expect(await desk.trader('change_trade', { action: 'close_all' })).toMatchObject({
      status: 'failed',
      legs: [{ status: 'not_sent' }, { status: 'done' }],
      reasons: [{ code: 'unsettled_order' }],
    });
  });
});
