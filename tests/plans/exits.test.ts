import { describe, expect, it } from 'vitest';
import { HOLDERS, LADDER, startPlanDesk } from './desk';

describe.each(HOLDERS)('targets that %s holds', (holder) => {
  it('scale out three times, with the last resting at the broker', async () => {
    const desk = await startPlanDesk([1.1051, 1.103, 1.1051, 1.1101, 1.1151], { holder });
    const id = await desk.open({ targets: LADDER });
    expect(await desk.trade(id)).toMatchObject({ take_profit: 1.1151 });
    await desk.step(3);
    expect((await desk.book()).positions).toEqual(['buy 0.7']);
    expect((await desk.plan(id)).orders.map(({ role, status, volume }) => [role, status, volume])).toEqual([
      ['entry', 'filled', 1],
      ['stop', 'working', 0.7],
      ['target', 'filled', 0.3],
      ['target', 'working', 0.3],
      ['target', 'working', 0.4],
    ]);
    await desk.step(2);
    expect(await desk.trade(id)).toMatchObject({ status: 'closed', volume: 1, realized_pnl: 1043 });
  });

  it('shrink with a close by hand', async () => {
    const desk = await startPlanDesk([1.1051, 1.1101], { holder });
    const trade_id = await desk.open({ targets: LADDER });
    await desk.act({ action: 'partial_close', trade_id, percent: 50 });
    await desk.step();
    expect((await desk.book()).positions).toEqual(['buy 0.5']);
    await desk.step();
    expect((await desk.book()).positions).toEqual(['buy 0.4']);
  });

  it('keep a pending order from being moved past them', async () => {
    const desk = await startPlanDesk([1.1], { holder });
    const trade_id = await desk.open({ order_type: 'stop', price: 1.102, stop_loss: 1.099, targets: LADDER });
    expect(await desk.ask({ action: 'modify', trade_id, price: 1.105 })).toMatchObject({
      status: 'denied',
      reasons: [{ code: 'invalid_target', message: expect.stringContaining('its target of 1.105') }],
    });
    expect((await desk.act({ action: 'modify', trade_id, price: 1.104 })).status).toBe('done');
  });

  it('show as cancelled beyond a take-profit that was moved nearer', async () => {
    const desk = await startPlanDesk([1.1051, 1.108], { holder });
    const trade_id = await desk.open({ targets: LADDER });
    const targets = async () =>
      (await desk.plan(trade_id)).orders.flatMap(({ role, price, status, volume }) =>
        role === 'target' ? `${volume} at ${price} ${status}` : [],
      );
    await desk.act({ action: 'modify', trade_id, take_profit: 1.108 });
    await desk.step();
    expect(await targets()).toEqual(['0.3 at 1.1051 filled', '0.7 at 1.108 working', '0.3 at 1.1101 cancelled']);
    await desk.step();
    expect(await targets()).toEqual(['0.3 at 1.1051 filled', '0.7 at 1.108 filled', '0.3 at 1.1101 cancelled']);
  });

  it('can be set after entry, and replace the old ones', async () => {
    const desk = await startPlanDesk([1.1051, 1.108], { holder });
    const trade_id = await desk.open({ targets: LADDER });
    const change = await desk.ask({ action: 'set_exits', trade_id, targets: [{ price: 1.108, percent: 50 }] });
    expect([change.status, change.raises_risk]).toEqual(['awaiting_approval', false]);
    expect((await desk.approve(change)).status).toBe('done');
    await desk.step();
    expect((await desk.book()).positions).toEqual(['buy 1']);
    await desk.step();
    expect((await desk.book()).positions).toEqual(['buy 0.5']);
  });
});

describe('exit rules', () => {
  it('never take a target twice after a lost reply', async () => {
    const desk = await startPlanDesk([1.1051, 1.1051, 1.1051], { holder: 'the app' });
    await desk.open({ targets: LADDER });
    await desk.tap.freezeHistory();
    desk.tap.loseNextReply({ executed: true });
    await desk.step();
    await desk.restart();
    await desk.step();
    desk.tap.thawHistory();
    await desk.step();
    expect((await desk.book()).positions).toEqual(['buy 0.7']);
  });

  it('move the stop past the entry, then trail, and show each move', async () => {
    const desk = await startPlanDesk([1.1051, 1.109, 1.1101, 1.108]);
    const id = await desk.open({ break_even_at_r: 1, break_even_offset_r: 0.1, trail_distance_r: 1, trail_start_r: 2 });
    await desk.step(4);
    const plan = await desk.plan(id);
    expect(plan.stop_moves.map(({ from, to, by }) => [from, to, by])).toEqual([
      [1.0951, 1.1006, 'The plan'],
      [1.1006, 1.1051, 'The plan'],
    ]);
    expect(plan.progress.map(({ status }) => status)).toEqual(['done', 'running']);
  });

  it('keep the credit for a move of the stop when new rules follow it at the same moment', async () => {
    const desk = await startPlanDesk([1.1051]);
    const trade_id = await desk.open({ break_even_at_r: 1 });
    await desk.step();
    await desk.act({ action: 'set_exits', trade_id, close_after_minutes: 60 });
    expect((await desk.plan(trade_id)).stop_moves).toMatchObject([{ from: 1.0951, by: 'The plan' }]);
  });

  it('trail by the range of the last bars', async () => {
    const swings = Array.from({ length: 20 }, (_, index) => (index % 2 ? 1.1 : 1.101));
    const desk = await startPlanDesk([...swings, 1.104]);
    await desk.step(20);
    const id = await desk.open({ trail_distance_atr: 2, atr_timeframe: 'M5' });
    await desk.step();
    expect((await desk.trade(id)).stop_loss).toBe(1.102);
  });

  it('close on time, counted from the fill', async () => {
    const desk = await startPlanDesk([1.1, 1.0985, 1.099, 1.099, 1.099]);
    const id = await desk.open({ order_type: 'limit', price: 1.099, close_after_minutes: 10 });
    await desk.step(3);
    expect((await desk.trade(id)).status).toBe('open');
    await desk.step();
    expect((await desk.trade(id)).status).toBe('closed');
  });

  it('say in Messages why they closed a trade', async () => {
    const desk = await startPlanDesk([1.1, 1.1]);
    await desk.open({ close_after_minutes: 1 });
    await desk.step(2);
    expect((await desk.agent('list_messages', {})).messages[0]).toMatchObject({
      title: expect.stringContaining('Done: Close the EURUSD buy'),
      body: 'Practice. Its time stop is due.',
    });
  });

  it('do not start when their card is rejected, and can be taken away', async () => {
    const desk = await startPlanDesk([1.1051, 1.1051]);
    const trade_id = await desk.open();
    const { request_id } = await desk.ask({ action: 'set_exits', trade_id, break_even_at_r: 1 });
    await desk.trader('decide_trade_request', { request_id, decision: 'reject' });
    await desk.step();
    await desk.act({ action: 'set_exits', trade_id, close_after_minutes: 1 });
    await desk.act({ action: 'set_exits', trade_id });
    await desk.step();
    expect(await desk.trade(trade_id)).toMatchObject({ status: 'open', stop_loss: 1.0951 });
  });

  it('come from a template as it was when signed', async () => {
    const desk = await startPlanDesk([1.1051]);
    await desk.trader('save_exit_template', { name: 'Thirds', rules: { targets: LADDER, break_even_at_r: 2 } });
    expect((await desk.agent('get_briefing', {})).exit_templates).toMatchObject([{ name: 'Thirds' }]);
    const proposal = await desk.propose({ exit_template: 'thirds', break_even_at_r: 1 });
    await desk.trader('delete_exit_template', { name: 'Thirds' });
    const { trade_id } = await desk.approve(proposal);
    await desk.step();
    expect(await desk.trade(trade_id as string)).toMatchObject({ volume: 0.7, stop_loss: 1.1001 });
  });
});
