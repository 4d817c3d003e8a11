import { describe, expect, it } from 'vitest';
import { codesOf } from '../support/desk';
import { LADDER, startPlanDesk } from './desk';

const startNetting = (bars: number[]) => startPlanDesk(bars, { netting: true });

describe('a netting account', () => {
  it('adds to one trade, with one stop and the risk of the whole on the card', async () => {
    const desk = await startNetting([1.102, 1.0975]);
    const id = await desk.open({ volume: 0.5 });
    await desk.step();
    const card = await desk.propose({ volume: 0.5, stop_loss: 1.098 });
    // 0.5 lots from 1.1001 and 0.5 from 1.1021 lose 105 and 205, and pay 7 of commission.
    expect(card.risk_amount).toBe(317);
    expect(await desk.approve(card)).toMatchObject({ status: 'done', trade_id: id });
    expect(await desk.trade(id)).toMatchObject({ volume: 1, entry_price: 1.1011, stop_loss: 1.098 });
    await desk.step();
    expect(await desk.trades()).toMatchObject([{ trade_id: id, volume: 1, realized_pnl: -317 }]);
  });

  it('judges an addition by the position that results', async () => {
    const desk = await startNetting([1.1]);
    await desk.open({ volume: 1.5 });
    expect(codesOf(await desk.propose({ volume: 1.5 }))).toContain('risk_per_trade');
  });

  it('reduces during a halt, since that is an exit', async () => {
    const desk = await startNetting([1.1]);
    await desk.open();
    await desk.agent('halt_trading', { reason: 'A test.' });
    const card = await desk.propose({ side: 'sell', volume: 0.4, stop_loss: 1.105 });
    expect([card.raises_risk, (await desk.approve(card)).status]).toEqual([false, 'done']);
    expect((await desk.book()).positions).toEqual(['buy 0.6']);
    expect((await desk.propose({ side: 'sell', volume: 1, stop_loss: 1.105 })).status).toBe('denied');
  });

  it('reverses by a larger opposite order, as two trades', async () => {
    const desk = await startNetting([1.1]);
    await desk.open();
    await desk.open({ side: 'sell', volume: 1.4, stop_loss: 1.105 });
    expect(await desk.trades()).toMatchObject([
      { side: 'buy', status: 'closed', volume: 1 },
      { side: 'sell', status: 'open', volume: 0.4 },
    ]);
  });

  it('allocates a pending order’s fill to the position that it joins', async () => {
    const desk = await startNetting([1.0975, 1.0975]);
    const id = await desk.open({ volume: 0.5 });
    const addition = await desk.open({ order_type: 'limit', price: 1.0981, volume: 0.5 });
    await desk.step(2);
    expect(await desk.positions()).toMatchObject([{ trade_id: id, volume: 1, entry_price: 1.0991 }]);
    expect((await desk.plan(addition)).merged_into).toBe(id);
  });

  it('never lets a target open the other side', async () => {
    const desk = await startPlanDesk([1.1101, 1.116], { netting: true, holder: 'the app' });
    const id = await desk.open({ targets: LADDER });
    await desk.openByHand({ side: 'sell', volume: 0.8 });
    await desk.step(2);
    expect([(await desk.book()).positions, (await desk.trade(id)).status]).toEqual([[], 'closed']);
  });

  it('keeps a second session out of the position', async () => {
    const desk = await startNetting([1.1]);
    await desk.open({ volume: 0.2 });
    const { session } = await desk.agent('create_external_session', { name: 'Other', symbol: 'EURUSD', mode: 'live' });
    await desk.agent('start_session', { session_id: session.id });
    expect(codesOf(await desk.propose({ session_id: session.id, volume: 0.2 }))).toEqual(['would_net']);
  });

  it('does not send an addition whose position has changed since the card', async () => {
    const desk = await startNetting([1.1]);
    await desk.open({ volume: 0.2 });
    const card = await desk.propose({ volume: 0.3 });
    await desk.openByHand({ side: 'sell', volume: 1 });
    expect((await desk.approve(card)).status).toBe('denied');
    expect((await desk.book()).positions).toEqual(['sell 0.8']);
  });
});
