import { describe, expect, it } from 'vitest';
import { codesOf, startDesk } from '../../../../../tests/support/desk';

const REMOVE_STOP = {
  kind: 'modify',
  ticket: '1',
  symbol: 'EURUSD',
  price: null,
  stopLoss: null,
  takeProfit: null,
} as const;

// The entry fills at 1.10010 with its stop at 1.09510, so one R is 0.00500.
describe('exit rules', () => {
  it('are on the card and the toast, and run with no card after the agent’s session has stopped', async () => {
    const desk = await startDesk({ bars: [1.105, 1.1051, 1.1101, 1.1102] });
    const trade_id = await desk.open({ break_even_at_r: 1, partial_exit_at_r: 2, partial_exit_percent: 30 });
    expect(desk.toasts[0]?.message).toMatch(/stop to entry at \+1R, 30% closed at \+2R/);
    await desk.agent('stop_session', { session_id: desk.sessionId });
    await desk.restart();

    const states = [];
    for (let bar = 0; bar < 4; bar++) {
      await desk.step();
      const { stop_loss, volume } = await desk.trade(trade_id);
      states.push([stop_loss, volume]);
    }
    expect(states).toEqual([
      [1.0951, 1],
      [1.1001, 1],
      [1.1001, 0.7],
      [1.1001, 0.7],
    ]);
    const { actions } = await desk.agent('list_trade_actions', { trade_id });
    expect(actions.map(({ authority }) => authority)).toEqual(['protection', 'protection', 'decision']);
  });

  it('trail a short’s stop in steps, and never back', async () => {
    const desk = await startDesk({ bars: [1.098, 1.0979, 1.099, 1.096] });
    await desk.open({ side: 'sell', stop_loss: 1.105, trail_distance_r: 1 });
    await desk.step(4);
    expect(desk.tap.sent.slice(1)).toMatchObject([{ stopLoss: 1.1031 }, { stopLoss: 1.1011 }]);
  });

  it('take a part only once while the broker’s lists lag', async () => {
    const desk = await startDesk({ bars: [1.106, 1.106, 1.106] });
    await desk.open({ partial_exit_at_r: 1 });
    await desk.tap.freezeHistory();
    await desk.step(3);
    expect(desk.tap.sent.slice(1)).toMatchObject([{ kind: 'close', volume: 0.5 }]);
  });

  it('cannot be added by editing the database', async () => {
    const desk = await startDesk({ bars: [1.11] });
    await desk.open();
    await desk.restart(() =>
      desk.sql("update request_legs set leg = json_set(leg, '$.exitRules.partial_exit_at_r', 1)"),
    );
    await desk.step();
    expect(desk.tap.sent).toHaveLength(1);
  });

  it('are refused when the volume cannot be split', async () => {
    const desk = await startDesk();
    expect(codesOf(await desk.propose({ volume: 0.01, partial_exit_at_r: 1 }))).toEqual(['invalid_volume']);
  });
});

describe('a position without its approved stop', () => {
  it('gets the last approved one back, and the trader is told', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.approve(await desk.ask({ action: 'modify', trade_id, stop_loss: 1.097 }));
    await desk.byHand(REMOVE_STOP);
    await desk.step();
    expect((await desk.trade(trade_id)).stop_loss).toBe(1.097);
    expect((await desk.trader('list_messages', {})).messages[0]?.title).toMatch(/^Stop-loss restored/);
  });

  it('gets back one that the broker acknowledged and never showed', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.tap.freezeHistory();
    await desk.approve(await desk.ask({ action: 'modify', trade_id, stop_loss: 1.097 }));
    await desk.byHand(REMOVE_STOP);
    desk.tap.thawHistory();
    await desk.step();
    expect((await desk.trade(trade_id)).stop_loss).toBe(1.097);
  });

  it('is reported once, as critical, when the price has passed that stop', async () => {
    const desk = await startDesk({ bars: [1.09, 1.09] });
    await desk.open();
    await desk.byHand(REMOVE_STOP);
    await desk.step();
    await desk.clock.advance(60_000);
    await desk.step();
    const { messages } = await desk.trader('list_messages', {});
    expect(messages.filter(({ title }) => title.startsWith('A protection failed'))).toMatchObject([
      { severity: 'critical' },
    ]);
  });

  it('is left alone when the trader approved removing it', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.trader('update_risk_settings', {
      require_stop_loss: false,
      max_risk_per_trade_percent: null,
      max_daily_loss_percent: null,
    });
    await desk.trader('change_trade', { action: 'modify', trade_id, stop_loss: 0 });
    await desk.step();
    expect((await desk.trade(trade_id)).stop_loss).toBeNull();
  });
});

describe('halt and flatten', () => {
  it('cancels pending orders, closes positions only when asked, and is the trader’s alone', async () => {
    const desk = await startDesk();
    await desk.open();
    await desk.open({ order_type: 'limit', price: 1.099 });
    await expect(desk.agent('halt_and_flatten', { close_positions: true })).rejects.toMatchObject({
      code: 'forbidden',
    });
    expect((await desk.trader('halt_and_flatten', { close_positions: false })).requests).toMatchObject([
      { action: 'cancel', status: 'done' },
    ]);
    expect((await desk.trader('halt_and_flatten', { close_positions: true })).requests).toMatchObject([
      { action: 'close', status: 'done' },
    ]);
    expect(await desk.agent('get_briefing', {})).toMatchObject({ halt: { by: { kind: 'person' } }, active_trades: [] });
  });
});
