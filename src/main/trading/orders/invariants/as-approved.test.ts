import { describe, expect, it, vi } from 'vitest';
import { codesOf, type Desk, startDesk } from '../../../../../tests/support/desk';

const FIRST = { ticket: '1', symbol: 'EURUSD' };
const RESTING = { kind: 'modify', ...FIRST, stopLoss: 1.0951, takeProfit: null } as const;

describe('4. What was approved is what is sent', () => {
  it('keeps the volume and the mode that were on the card', async () => {
    const desk = await startDesk({ bars: [1.099] });
    const proposal = await desk.propose({ risk_percent: 0.5 });
    expect(proposal.legs[0]?.volume).toBe(0.98);
    await desk.step();
    desk.sql("update sessions set mode = 'virtual'");
    expect(await desk.approve(proposal)).toMatchObject({ status: 'done', mode: 'live' });
    expect(desk.tap.sent).toMatchObject([{ volume: 0.98, stopLoss: 1.0951 }]);
  });

  it.each([
    { bid: 1.1005, shown: undefined, codes: [] },
    { bid: 1.10051, shown: undefined, codes: ['price_moved'] },
    { bid: 1.10051, shown: 558, codes: [] },
    { bid: 1.1, shown: 400, codes: ['price_moved'] },
  ])('measures the tolerance from the figure shown: bid $bid, shown $shown', async ({ bid, shown, codes }) => {
    const desk = await startDesk({ bars: [bid] });
    const proposal = await desk.propose();
    await desk.step();
    expect(codesOf(await desk.approve(proposal, shown))).toEqual(codes);
    expect(desk.tap.sent).toHaveLength(1 - codes.length);
  });

  it('does not send a stop that is no longer tighter', async () => {
    const desk = await startDesk();
    const tighten = await desk.ask({ action: 'modify', trade_id: await desk.open(), stop_loss: 1.097 });
    await desk.byHand({ kind: 'modify', ...FIRST, price: null, stopLoss: 1.098, takeProfit: null });
    expect(codesOf(await desk.approve(tighten))).toEqual(['no_longer_tighter']);
    expect(await desk.positions()).toMatchObject([{ stop_loss: 1.098 }]);
  });

  it('leaves a stop where it now is when only the target was asked for', async () => {
    const desk = await startDesk();
    const retarget = await desk.ask({ action: 'modify', trade_id: await desk.open(), take_profit: 1.12 });
    await desk.byHand({ kind: 'modify', ...FIRST, price: null, stopLoss: 1.098, takeProfit: null });
    await desk.approve(retarget);
    expect(await desk.positions()).toMatchObject([{ stop_loss: 1.098, take_profit: 1.12 }]);
  });

  it('does not widen a stop from a level that the trader never saw', async () => {
    const desk = await startDesk();
    const widen = await desk.ask({ action: 'modify', trade_id: await desk.open(), stop_loss: 1.094 });
    await desk.byHand({ kind: 'modify', ...FIRST, price: null, stopLoss: 1.099, takeProfit: null });
    expect(codesOf(await desk.approve(widen))).toEqual(['trade_changed']);
  });

  it('never closes more than is left', async () => {
    const desk = await startDesk();
    const close = await desk.ask({ action: 'close', trade_id: await desk.open() });
    await desk.byHand({ kind: 'close', ...FIRST, volume: 0.71 });
    expect((await desk.approve(close)).status).toBe('done');
    expect(desk.tap.sent[1]).toMatchObject({ kind: 'close', volume: 0.29 });
  });

  it('does not turn the cancellation of an order that has filled into a close', async () => {
    const desk = await startDesk({ bars: [1.098] });
    const cancel = await desk.ask({
      action: 'cancel',
      trade_id: await desk.open({ order_type: 'limit', price: 1.099 }),
    });
    await desk.step();
    expect(codesOf(await desk.approve(cancel))).toEqual(['trade_changed', 'left_open']);
    expect(await desk.positions()).toHaveLength(1);
  });

  it('does not send to another login', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    const proposal = await desk.propose();
    desk.sql("update accounts set login = '2'");
    expect(codesOf(await desk.approve(proposal))).toEqual(['account_changed']);
    expect(codesOf(await desk.ask({ action: 'close', trade_id }))).toEqual(['account_changed']);
    expect(desk.tap.sent).toHaveLength(1);
  });

  it.each([
    ['has filled', (desk: Desk) => desk.step()],
    ['was moved', (desk: Desk) => desk.byHand({ ...RESTING, price: 1.0985 })],
  ])('does not move an order that %s since', async (_, meanwhile) => {
    const desk = await startDesk({ bars: [1.098] });
    const trade_id = await desk.open({ order_type: 'limit', price: 1.099 });
    const move = await desk.ask({ action: 'modify', trade_id, price: 1.097 });
    await meanwhile(desk);
    expect(codesOf(await desk.approve(move))).toEqual(['trade_changed']);
  });

  it('moves an order, and widens a stop, at the risk that the card gave', async () => {
    const desk = await startDesk({ bars: [1.098] });
    const trade_id = await desk.open({ order_type: 'limit', price: 1.097 });
    const moved = await desk.approve(await desk.ask({ action: 'modify', trade_id, price: 1.099 }));
    await desk.step();
    const widen = await desk.ask({ action: 'modify', trade_id, stop_loss: 1.094 });
    await desk.byHand({ kind: 'close', ...FIRST, volume: 0.5 });
    expect([moved, await desk.approve(widen)]).toMatchObject([
      { status: 'done', risk_amount: 397 },
      { status: 'done', risk_amount: 507 },
    ]);
    expect(await desk.positions()).toMatchObject([{ entry_price: 1.099, stop_loss: 1.094 }]);
  });

  it('checks the stop against the price at sending', async () => {
    const desk = await startDesk({ bars: [1.095] });
    const proposal = await desk.propose();
    await desk.step();
    expect(codesOf(await desk.approve(proposal))).toEqual(['invalid_stop']);
  });

  it('does not widen the stop of a position that has grown since', async () => {
    const desk = await startDesk();
    const widen = await desk.ask({ action: 'modify', trade_id: await desk.open(), stop_loss: 1.095 });
    const { reader } = desk.tap.broker;
    const state = await reader.state();
    const positions = state.positions.map((position) => ({ ...position, volume: 1.01 }));
    vi.spyOn(reader, 'state').mockResolvedValue({ ...state, positions });
    expect(codesOf(await desk.approve(widen))).toEqual(['trade_changed']);
  });
});
