import { describe, expect, it } from 'vitest';
import { codesOf } from '../support/desk';
import { BREAKOUT, HOLDERS, startPlanDesk } from './desk';

describe.each(HOLDERS)('entries whose plan %s holds', (holder) => {
  it('fill once from one card, on a day that crosses both', async () => {
    const desk = await startPlanDesk([1.1025, 1.0985, 1.097, 1.102], { holder });
    const proposal = await desk.propose(BREAKOUT);
    expect((await desk.trader('list_cards', {})).cards).toHaveLength(1);
    expect(proposal.plan.join(' ')).toMatch(
      holder === 'the app' ? /the app cancels them.*614\.00 USD, if all fill/ : /broker does that itself.*307\.00 USD/,
    );
    expect((await desk.approve(proposal)).status).toBe('done');
    expect(await desk.book()).toEqual({ positions: [], orders: ['buy 1', 'sell 1'] });
    await desk.step();
    expect(await desk.book()).toEqual({ positions: ['buy 1'], orders: [] });
    await desk.step(3);
    expect(await desk.trades()).toMatchObject([
      { side: 'buy', status: 'closed', realized_pnl: -307 },
      { side: 'sell', status: 'cancelled' },
    ]);
  });

  it('cancel the other after a restart', async () => {
    const desk = await startPlanDesk([1.1, 1.0975, 1.0975], { holder });
    await desk.open(BREAKOUT);
    await desk.restart();
    await desk.step(2);
    expect(await desk.book()).toEqual({ positions: ['sell 1'], orders: [] });
  });

  it('are cancelled when the price runs away', async () => {
    const desk = await startPlanDesk([1.102, 1.1035, 1.097], { holder });
    const id = await desk.open({ order_type: 'limit', price: 1.098, cancel_if_price: 1.103 });
    await desk.step();
    expect((await desk.trade(id)).status).toBe('pending');
    await desk.step(2);
    expect((await desk.trade(id)).status).toBe('cancelled');
  });

  it('are not placed when the price has run away before the approval', async () => {
    const desk = await startPlanDesk([1.1035], { holder });
    const proposal = await desk.propose({ order_type: 'limit', price: 1.098, cancel_if_price: 1.103 });
    await desk.step();
    expect((await desk.approve(proposal)).reasons).toMatchObject([{ message: expect.stringContaining('1.103') }]);
    expect(desk.tap.sent).toEqual([]);
  });

  it('keep their place among the alternatives when one is replaced', async () => {
    const desk = await startPlanDesk([1.1025, 1.1035], { holder });
    const replaces = await desk.open(BREAKOUT);
    await desk.open({ order_type: 'stop', price: 1.103, stop_loss: 1.101, volume: 0.5, replaces });
    await desk.step();
    expect(await desk.book()).toEqual({ positions: [], orders: ['sell 1', 'buy 0.5'] });
    await desk.step();
    expect(await desk.book()).toEqual({ positions: ['buy 0.5'], orders: [] });
  });
});

describe('entries', () => {
  it('count every alternative against the limits', async () => {
    const desk = await startPlanDesk([1.1]);
    await desk.agent('update_risk_settings', { max_open_positions: 1 });
    expect(codesOf(await desk.propose(BREAKOUT))).toEqual(['max_open_positions']);
  });

  it('show the worst case of a pair, and the reward against its own risk', async () => {
    const desk = await startPlanDesk([1.1], { holder: 'the app' });
    await desk.propose({ ...BREAKOUT, take_profit_distance: 0.006 });
    expect((await desk.trader('list_cards', {})).cards).toMatchObject([
      { risk_amount: 614, reward_amount: 593, reward_to_risk: 1.93 },
    ]);
  });

  it('say which alternative was not placed, and are not done', async () => {
    const desk = await startPlanDesk([1.1], { holder: 'the app' });
    const proposal = await desk.propose(BREAKOUT);
    desk.tap.nextSend = (send) => {
      desk.tap.nextSend = async () => ({ outcome: 'refused', message: 'Off quotes.' });
      return send();
    };
    const result = await desk.approve(proposal);
    expect(result).toMatchObject({ status: 'failed', legs: [{ status: 'done' }, { status: 'failed' }] });
    expect(JSON.stringify(result.reasons)).toContain('Off quotes.');
  });

  it('alert the trader while the other cannot be cancelled, and go on trying', async () => {
    const desk = await startPlanDesk([1.1025, 1.1025], { holder: 'the app' });
    await desk.open(BREAKOUT);
    desk.tap.nextSend = async () => ({ outcome: 'refused', message: 'Frozen.' });
    await desk.step();
    expect((await desk.agent('list_messages', {})).messages).toContainEqual(
      expect.objectContaining({ severity: 'critical', body: expect.stringMatching(/alternatives has filled.*Frozen/) }),
    );
    await desk.clock.advance(3000);
    await desk.step();
    expect((await desk.book()).orders).toEqual([]);
  });

  it('cancel the other at once, although its time stop has just failed to', async () => {
    const desk = await startPlanDesk([1.1, 1.1025], { holder: 'the app' });
    await desk.open({ ...BREAKOUT, close_at: '2025-03-04T10:06:00Z' });
    const refuse = async () => ({ outcome: 'refused', message: 'Frozen.' }) as const;
    desk.tap.nextSend = () => {
      desk.tap.nextSend = refuse;
      return refuse();
    };
    await desk.step();
    expect((await desk.book()).orders).toHaveLength(2);
    await desk.step();
    expect(await desk.book()).toEqual({ positions: [], orders: [] });
  });

  it('wait as a stop-limit for the trigger, and then for the limit', async () => {
    const desk = await startPlanDesk([1.1008, 1.1025, 1.1005]);
    const id = await desk.open({ order_type: 'stop_limit', price: 1.102, limit_price: 1.101 });
    await desk.step(2);
    expect((await desk.trade(id)).status).toBe('pending');
    await desk.step();
    expect(await desk.trade(id)).toMatchObject({ status: 'open', entry_price: 1.101 });
  });

  it('take their stop and target as distances', async () => {
    const desk = await startPlanDesk([1.1]);
    const id = await desk.open({
      side: 'sell',
      stop_loss: undefined,
      stop_distance: 0.003,
      take_profit_distance: 0.006,
    });
    expect(await desk.trade(id)).toMatchObject({ stop_loss: 1.103, take_profit: 1.094 });
  });

  it('are measured by the stop in force at the fill', async () => {
    const desk = await startPlanDesk([1.0985, 1.0945]);
    const trade_id = await desk.open({ order_type: 'limit', price: 1.099, stop_loss: 1.098, volume: 0.2 });
    await desk.act({ action: 'modify', trade_id, stop_loss: 1.095 });
    await desk.step(2);
    expect(await desk.trade(trade_id)).toMatchObject({ risk_amount: 81.4, realized_pnl: -81.4 });
  });

  it.each([
    [
      {
        targets: [
          { at_r: 1, percent: 60 },
          { at_r: 2, percent: 60 },
        ],
      },
      /add up to 120%/,
    ],
    [{ volume: 0.02, targets: [{ at_r: 1, percent: 30 }] }, /0.02 lots cannot be split/],
    [{ targets: [{ price: 1.09, percent: 50 }] }, /above/],
    [{ alternatives: BREAKOUT.alternatives }, /market order fills at once/],
    [{ ...BREAKOUT, take_profit_distance: 1.0985 }, /^Alternative 1: The target is below zero/],
    [{ cancel_if_price: 1.2 }, /Only a pending order/],
    [{ trail_start_r: 1 }, /needs a distance/],
    [{ trail_distance_atr: 2 }, /ATR needs/],
    [{ close_at: '2020-01-01T00:00:00Z' }, /has passed/],
    [{ exit_template: 'Scalp' }, /Scalp/],
  ])('deny %j with its cause, before any card', async (plan, cause) => {
    const desk = await startPlanDesk([1.1]);
    const answer = await desk.propose(plan).catch(({ message }) => ({ status: 'denied', reasons: [{ message }] }));
    expect(answer).toMatchObject({ status: 'denied', reasons: [{ message: expect.stringMatching(cause) }] });
    expect([desk.toasts, desk.tap.sent]).toEqual([[], []]);
  });
});
