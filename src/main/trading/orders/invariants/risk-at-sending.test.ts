import { describe, expect, it } from 'vitest';
import { codesOf, startDesk } from '../../../../../tests/support/desk';
import { startRig } from '../../../../../tests/support/rig';

describe('5. Risk is checked at the moment of sending', () => {
  it.each([false, true])('does not let approvals share headroom (history lags: %s)', async (lags) => {
    const desk = await startDesk();
    const proposals = [];
    for (const volume of [1.9, 1.91, 1.92, 1.93]) proposals.push(await desk.propose({ volume }));
    if (lags) await desk.tap.freezeHistory();
    const outcomes = await Promise.all(proposals.map((proposal) => desk.approve(proposal)));
    expect(outcomes.map(codesOf)).toEqual([[], [], [], ['daily_loss']]);
    expect(desk.tap.sent).toHaveLength(3);
  });

  it('applies a limit that was tightened after the proposal', async () => {
    const desk = await startDesk();
    const proposal = await desk.propose();
    await desk.agent('update_risk_settings', { account_id: 'practice', max_risk_per_trade_percent: 0.25 });
    const { reasons } = await desk.approve(proposal);
    expect(reasons).toEqual([
      { code: 'risk_per_trade', message: expect.stringMatching(/507.00 USD.*250.00 USD.*0.49 lots/) },
    ]);
  });

  it('counts pending orders as open, and foreign trades unless the trader says otherwise', async () => {
    const desk = await startDesk();
    await desk.agent('update_risk_settings', { max_open_positions: 2 });
    await desk.open({ order_type: 'limit', price: 1.099 });
    const proposal = await desk.propose();
    await desk.openByHand({ volume: 0.1, stopLoss: 1.11 });
    expect(codesOf(await desk.approve(proposal))).toEqual(['max_open_positions']);

    await desk.openByHand({ volume: 0.1, stopLoss: 1.11 });
    await desk.trader('update_risk_settings', { count_foreign_trades: false });
    expect((await desk.propose()).status).toBe('awaiting_approval');
  });

  it('counts the day’s closed losses, and starts afresh the next day', async () => {
    const desk = await startDesk({ bars: [[1.085, 1.1, 1.085, 1.1], ...Array<number>(170).fill(1.1)] });
    await desk.open({ volume: 1.8 });
    await desk.step();
    expect(await desk.agent('get_risk_status', {})).toMatchObject({ day_pnl: -2730.6, daily_headroom: 269.4 });
    expect(codesOf(await desk.propose())).toEqual(['daily_loss']);
    await desk.step(170);
    expect((await desk.propose()).status).toBe('awaiting_approval');
  });

  it('checks virtual orders too, against counters of their own', async () => {
    const desk = await startDesk({ mode: 'virtual' });
    expect(codesOf(await desk.propose({ volume: 2 }))).toEqual(['risk_per_trade']);
    await desk.propose();
    expect((await desk.agent('get_risk_status', { mode: 'virtual' })).open_positions).toBe(1);
    expect((await desk.agent('get_risk_status', {})).open_positions).toBe(0);
  });

  it('prices each open trade by its own symbol', async () => {
    const { agent, trader } = await startRig();
    for (const [symbol, distance] of [
      ['EURUSD', 0.005],
      ['XAUUSD', 20],
    ] as const) {
      const { ask } = await agent('get_quote', { symbol });
      await trader('place_order', { symbol, side: 'buy', volume: 0.1, stop_loss: Number((ask - distance).toFixed(5)) });
    }
    const { open_positions, open_risk } = await agent('get_risk_status', {});
    expect(open_positions).toBe(2);
    // 50 USD and 200 USD from the entries, less the spreads that are in equity already.
    expect(open_risk).toBeCloseTo(250, -1);
  });

  it('counts a loss that the deals show before the balance does', async () => {
    const desk = await startDesk({ bars: [1.1, 1.09, 1.09] });
    await desk.trader('update_risk_settings', { max_daily_loss_percent: 1 });
    await desk.agent('get_risk_status', {});
    await desk.step();
    const { reader } = desk.tap.broker;
    const before = await reader.state();
    desk.tap.lags = true;
    const id = await desk.open();
    const read = reader.state;
    reader.state = () => read().then(() => before);
    await desk.step();
    expect((await desk.trade(id)).status).toBe('closed');
    // The stop lost 507 of the day's 1,000 USD, and the broker still shows a balance of 100,000.
    expect(codesOf(await desk.propose({ stop_loss: 1.0851 }))).toEqual(['daily_loss']);
  });
});
