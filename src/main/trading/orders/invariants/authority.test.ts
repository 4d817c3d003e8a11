import { describe, expect, it } from 'vitest';
import { codesOf, startDesk } from '../../../../../tests/support/desk';

describe('1. No real order without a person’s authority', () => {
  it('sends nothing until the trader approves, and then fills', async () => {
    const desk = await startDesk();
    const proposal = await desk.propose();
    expect(proposal).toMatchObject({ status: 'awaiting_approval', risk_amount: 507, trade_id: null });
    expect(desk.tap.sent).toEqual([]);

    const outcome = await desk.approve(proposal);
    expect(outcome).toMatchObject({ status: 'done', authority: 'decision', decided_by: { kind: 'person' } });
    expect(Object.values(outcome.quotes).map((quote) => quote?.ask)).toEqual([1.1001, 1.1001, 1.1001]);
    expect(await desk.positions()).toMatchObject([{ trade_id: outcome.trade_id, volume: 1, entry_price: 1.1001 }]);
  });

  it('sends nothing on rejection, and gives the agent the note', async () => {
    const desk = await startDesk();
    const { request_id } = await desk.propose();
    const waiting = desk.agent('get_trade_request', { request_id, wait_seconds: 30 });
    await desk.trader('decide_trade_request', { request_id, decision: 'reject', note: 'Too close to the news.' });
    expect(await waiting).toMatchObject({ status: 'rejected', note: 'Too close to the news.' });
    expect((await desk.approve({ request_id })).status).toBe('rejected');
    expect(desk.tap.sent).toEqual([]);
  });

  it.each(['timer', 'sleep', 'restart'])('sends nothing once a request has expired by %s', async (how) => {
    const desk = await startDesk();
    const proposal = await desk.propose();
    await desk.clock.advance(119_000);
    expect((await desk.request(proposal)).status).toBe('awaiting_approval');
    if (how === 'timer') await desk.clock.advance(1000);
    if (how === 'sleep') desk.clock.sleep(1000);
    if (how === 'restart') await desk.restart();
    const outcome = await desk.approve(proposal);
    expect([outcome.status, outcome.legs[0]?.status]).toEqual(['expired', 'not_sent']);
    expect(codesOf(outcome)).toEqual(how === 'restart' ? ['interrupted'] : []);
    expect(desk.tap.sent).toEqual([]);
  });

  it('does not let an agent decide, settle or use the trader’s ticket', async () => {
    const desk = await startDesk();
    const { request_id } = await desk.propose();
    const forbidden = { code: 'forbidden' };
    await expect(desk.agent('decide_trade_request', { request_id, decision: 'approve' })).rejects.toMatchObject(
      forbidden,
    );
    await expect(desk.agent('settle_trade_request', { request_id, outcome: 'executed' })).rejects.toMatchObject(
      forbidden,
    );
    await expect(desk.agent('place_order', { symbol: 'EURUSD', side: 'buy', volume: 1 })).rejects.toMatchObject(
      forbidden,
    );
    expect(desk.tap.sent).toEqual([]);
  });

  it('needs a decision for an exit too', async () => {
    const desk = await startDesk();
    const close = await desk.ask({ action: 'close', trade_id: await desk.open() });
    expect(close).toMatchObject({ status: 'awaiting_approval', raises_risk: false });
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('sends nothing for a row that was marked approved in the database', async () => {
    const desk = await startDesk();
    await desk.open();
    const proposal = await desk.propose({ volume: 0.5 });
    const stolen = '(select authority from trade_requests where authority is not null)';
    await desk.restart(() =>
      desk.sql(
        `update trade_requests set status = 'approved', authority = ${stolen} where id = ?`,
        proposal.request_id,
      ),
    );
    expect((await desk.request(proposal)).status).toBe('expired');
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('refuses a request whose order was edited in the database after the card was shown', async () => {
    const desk = await startDesk();
    const proposal = await desk.propose({ volume: 0.1 });
    desk.sql("update request_legs set leg = json_set(leg, '$.instruction.volume', 0.105)");
    expect(codesOf(await desk.approve(proposal))).toEqual(['not_authorised']);
    expect(desk.tap.sent).toEqual([]);
  });

  it('fills a virtual order with no card, on a ledger of its own', async () => {
    const desk = await startDesk({ mode: 'virtual' });
    const filled = await desk.propose();
    expect(filled).toMatchObject({ status: 'done', mode: 'virtual', money: 'virtual', authority: null });
    expect(desk.tap.sent).toEqual([]);
    expect(desk.toasts).toEqual([]);
    expect((await desk.agent('list_positions', {})).positions).toEqual([]);
    expect((await desk.agent('get_account_info', {})).balance).toBe(100_000);

    desk.sql("update sessions set mode = 'live'");
    expect(await desk.ask({ action: 'close', trade_id: filled.trade_id as string })).toMatchObject({
      status: 'done',
      mode: 'virtual',
    });
    expect(desk.tap.sent).toEqual([]);
  });

  it('withdraws a request whose caller left before it was told the id, and only then', async () => {
    const desk = await startDesk();
    const leave = async () => {
      const caller = new AbortController();
      const call = desk.agent('execute_trade', desk.entry({ wait_seconds: 45 }), caller.signal);
      await expect.poll(async () => (await desk.trader('list_cards', {})).cards).toHaveLength(1);
      caller.abort();
      return call;
    };
    expect((await leave()).status).toBe('withdrawn');
    await desk.propose();
    expect((await leave()).status).toBe('awaiting_approval');
  });

  it('keeps a request for as long as any of the callers who share it waits', async () => {
    const desk = await startDesk();
    const callers = [new AbortController(), new AbortController()];
    const calls = callers.map(({ signal }) => desk.agent('execute_trade', desk.entry({ wait_seconds: 45 }), signal));
    await expect.poll(() => desk.toasts, { interval: 1 }).toHaveLength(1);
    const statuses = [];
    for (const [index, caller] of callers.entries()) {
      caller.abort();
      statuses.push((await calls[index])?.status);
    }
    expect(statuses).toEqual(['awaiting_approval', 'withdrawn']);
  });

  it('withdraws the waiting entries of a session that pauses, and not its exits or another’s entries', async () => {
    const desk = await startDesk();
    const { session } = await desk.agent('create_external_session', { name: 'Other', symbol: 'EURUSD', mode: 'live' });
    await desk.agent('start_session', { session_id: session.id });
    const close = await desk.ask({ action: 'close', trade_id: await desk.open() });
    const requests = [await desk.propose(), close, await desk.propose({ session_id: session.id })];
    await desk.agent('pause_session', { session_id: desk.sessionId });
    expect(await Promise.all(requests.map(desk.request))).toMatchObject([
      { status: 'withdrawn', reasons: [{ code: 'session_not_running' }] },
      { status: 'awaiting_approval' },
      { status: 'awaiting_approval' },
    ]);
  });
});
