import { describe, expect, it } from 'vitest';
import { codesOf } from '../support/desk';
import { BREAKOUT, startPlanDesk } from './desk';

describe.each([false, true])('a reverse, with netting %s', (netting) => {
  async function startLong() {
    const desk = await startPlanDesk([1.1], { netting });
    const trade_id = await desk.open();
    return {
      ...desk,
      reverse: (volume?: number) => desk.ask({ action: 'reverse', trade_id, stop_loss: 1.105, volume }),
    };
  }

  it('closes, then opens the other side, from one card', async () => {
    const desk = await startLong();
    await desk.agent('update_risk_settings', { max_open_positions: 1 });
    const done = await desk.approve(await desk.reverse());
    expect([done.status, desk.tap.sent.map(({ kind }) => kind)]).toEqual(['done', ['open', 'close', 'open']]);
    expect(await desk.trade(done.trade_id as string)).toMatchObject({ side: 'sell', status: 'open', volume: 1 });
    expect((await desk.book()).positions).toEqual(['sell 1']);
  });

  it('has an entry’s limits', async () => {
    const desk = await startLong();
    expect(codesOf(await desk.reverse(9))).toContain('risk_per_trade');
  });

  it('closes nothing when its entry is already known to fail', async () => {
    const desk = await startLong();
    const card = await desk.reverse();
    await desk.agent('update_risk_settings', { max_risk_per_trade_percent: 0.1 });
    expect((await desk.approve(card)).status).toBe('denied');
    expect((await desk.book()).positions).toEqual(['buy 1']);
  });

  it('is not done when only the close happens, and says so', async () => {
    const desk = await startLong();
    const card = await desk.reverse();
    desk.tap.nextSend = async (send) => {
      await desk.agent('update_risk_settings', { max_risk_per_trade_percent: 0.1 });
      return send();
    };
    const result = await desk.approve(card);
    expect(result).toMatchObject({ status: 'failed', legs: [{ status: 'not_sent' }, { status: 'done' }] });
    expect(result.reasons.map(({ message }) => message).join(' ')).toMatch(/ended/);
    expect((await desk.book()).positions).toEqual([]);
  });

  it.each(['refused', 'lost'])('opens nothing when the close is %s', async (fate) => {
    const desk = await startLong();
    const card = await desk.reverse();
    if (fate === 'lost') desk.tap.loseNextReply({ executed: false });
    else desk.tap.nextSend = async () => ({ outcome: 'refused', message: 'Off quotes.' });
    expect((await desk.approve(card)).status).not.toBe('done');
    expect((await desk.book()).positions).toEqual(['buy 1']);
  });
});

describe('ending several trades', () => {
  it('flattens positions and orders together', async () => {
    const desk = await startPlanDesk([1.1]);
    await desk.open({ volume: 0.2 });
    await desk.open(BREAKOUT);
    expect((await desk.act({ action: 'flatten' })).status).toBe('done');
    expect(await desk.book()).toEqual({ positions: [], orders: [] });
  });

  it('warns on the card when an order would first end what its session did not open', async () => {
    const desk = await startPlanDesk([1.1]);
    await desk.open({ volume: 0.2 });
    await desk.trader('place_order', { symbol: 'EURUSD', side: 'buy', volume: 0.3, stop_loss: 1.095 });
    await desk.propose({ flatten_first: true });
    expect((await desk.trader('list_cards', {})).cards[0]?.preview.warnings).toEqual([
      'It ends what this session did not open: the EURUSD buy of 0.30 lots.',
    ]);
  });

  it('flattens first, and then enters', async () => {
    const desk = await startPlanDesk([1.1]);
    await desk.open({ volume: 0.2 });
    await desk.open(BREAKOUT);
    await desk.open({ side: 'sell', stop_loss: 1.105, flatten_first: true });
    expect(await desk.book()).toEqual({ positions: ['sell 1'], orders: [] });
  });
});
