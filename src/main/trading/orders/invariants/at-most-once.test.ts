import { describe, expect, it } from 'vitest';
import { startDesk } from '../../../../../tests/support/desk';

describe('2. Each approved leg is sent at most once', () => {
  it('counts only the first decision, from whichever surface', async () => {
    const desk = await startDesk();
    const proposal = await desk.propose();
    const clicks = Promise.all([desk.approve(proposal), desk.approve(proposal)]);
    desk.toasts[0]?.press('Approve');
    desk.toasts[0]?.press('Reject');
    expect((await clicks).map(({ status }) => status)).toEqual(['done', 'done']);
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('returns the same request for the same key, at once or after a restart', async () => {
    const desk = await startDesk();
    const [first, twin] = await Promise.all([
      desk.propose({ idempotency_key: 'k' }),
      desk.propose({ idempotency_key: 'k' }),
    ]);
    expect(twin.request_id).toBe(first.request_id);
    await desk.approve(first);
    await desk.restart();
    expect(await desk.propose({ idempotency_key: 'k', reasoning: 'Again.' })).toMatchObject({
      request_id: first.request_id,
      status: 'done',
    });
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('refuses a key that belongs to another order', async () => {
    const desk = await startDesk();
    await desk.propose({ idempotency_key: 'k' });
    await expect(desk.propose({ idempotency_key: 'k', volume: 0.5 })).rejects.toMatchObject({
      code: 'conflict',
      message: expect.stringMatching(/belongs to another order/),
    });
  });

  it('joins an unfinished request for the same order, and marks a repeat of a recent fill', async () => {
    const desk = await startDesk();
    const first = await desk.propose();
    expect((await desk.propose({ reasoning: 'Other words.', symbol: 'eurusd' })).request_id).toBe(first.request_id);
    await desk.approve(first);

    expect(await desk.propose()).toMatchObject({ status: 'awaiting_approval', repeat_of: first.request_id });
    expect((await desk.trader('list_cards', {})).cards[0]?.warnings).toContainEqual(expect.stringMatching(/repeats/));
  });

  it('lists the legs of a close-all, and sends each once', async () => {
    const desk = await startDesk();
    const ids = [await desk.open({ volume: 0.1 }), await desk.open({ volume: 0.2 })];
    const closeAll = await desk.ask({ action: 'close_all', account_id: 'practice' });
    expect(closeAll.legs.map(({ trade_id }) => trade_id)).toEqual(ids);
    const later = await desk.open({ volume: 0.3 });

    await Promise.all([desk.approve(closeAll), desk.approve(closeAll)]);
    expect(desk.tap.sent.filter(({ kind }) => kind === 'close')).toHaveLength(2);
    expect(await desk.positions()).toMatchObject([{ trade_id: later }]);
  });

  it('does not call a close-all done while a position is left', async () => {
    const desk = await startDesk();
    await desk.open({ volume: 0.1 });
    await desk.open({ volume: 0.2 });
    desk.tap.nextSend = async () => ({ outcome: 'refused', message: 'The market is closed.' });
    const outcome = await desk.approve(await desk.ask({ action: 'close_all' }));
    expect(outcome).toMatchObject({ status: 'failed', legs: [{ status: 'failed' }, { status: 'done' }] });
  });

  it('never sends both a proposal and the trader’s edit of it', async () => {
    const desk = await startDesk();
    const edit = { symbol: 'EURUSD', side: 'buy', volume: 0.4, stop_loss: 1.0951 } as const;
    const proposal = await desk.propose();
    await desk.trader('place_order', { ...edit, volume: 50, replaces_request_id: proposal.request_id });
    expect((await desk.request(proposal)).status).toBe('awaiting_approval');
    const edited = await desk.trader('place_order', { ...edit, replaces_request_id: proposal.request_id });
    expect(await desk.approve(proposal)).toMatchObject({ status: 'rejected', replaced_by: edited.request_id });

    const approved = await desk.approve(await desk.propose({ volume: 0.2 }));
    await expect(desk.trader('place_order', { ...edit, replaces_request_id: approved.request_id })).rejects.toThrow(
      /has been sent/,
    );
    expect(desk.tap.sent).toMatchObject([{ volume: 0.4 }, { volume: 0.2 }]);
  });

  it('joins no orders that differ in any term, nor the trader’s to an agent’s', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open({ idempotency_key: 'k' });
    const requests = [
      await desk.propose(),
      await desk.propose({ take_profit: 1.12 }),
      await desk.propose({ break_even_at_r: 1 }),
      await desk.ask({ action: 'modify', trade_id, stop_loss: 1.096 }),
      await desk.ask({ action: 'modify', trade_id, stop_loss: 1.097 }),
      await desk.trader('change_trade', { action: 'modify', trade_id, stop_loss: 1.097 }),
      await desk.trader('change_trade', { action: 'close', trade_id, idempotency_key: 'k' }),
    ];
    expect(new Set(requests.map(({ request_id }) => request_id)).size).toBe(requests.length);
  });

  it('marks no repeat of an order that was rejected, or filled long ago', async () => {
    const desk = await startDesk();
    await desk.open();
    await desk.clock.advance(15 * 60_000 + 1);
    const { request_id, repeat_of } = await desk.propose();
    await desk.trader('decide_trade_request', { request_id, decision: 'reject' });
    expect([repeat_of, (await desk.propose()).repeat_of]).toEqual([null, null]);
  });

  it('keeps a close-all when one of its positions ends, and calls it done when none is left', async () => {
    const desk = await startDesk({ bars: [1.098] });
    await desk.open({ stop_loss: 1.099 });
    await desk.open();
    await desk.open({ order_type: 'limit', price: 1.097 });
    const closeAll = await desk.ask({ action: 'close_all' });
    await desk.step();
    expect(await desk.approve(closeAll)).toMatchObject({
      status: 'done',
      legs: [{ status: 'not_sent' }, { status: 'done' }],
      reasons: [{ code: 'trade_changed' }],
      notes: ['1 of 2 legs were carried out.'],
    });
  });
});
