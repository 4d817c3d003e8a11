import { describe, expect, it } from 'vitest';
import { startMt5Desk } from './mt5-desk';

/** One lot needs 1,100.10 of margin, and loses 50 at this stop. */
const ORDER = { symbol: 'EURUSD', stop_loss: 1.0996 };

async function startSizing(balance: number) {
  const desk = await startMt5Desk({ balance });
  await desk.trader('update_risk_settings', { max_risk_per_trade_percent: 10, max_daily_loss_percent: null });
  return {
    ...desk,
    size: (risk_amount: number) => desk.agent('calculate_lot_size', { ...ORDER, risk_amount }),
    denialsAt: async (volume: number) =>
      (await desk.agent('preview_trade', { ...ORDER, side: 'buy', volume })).reasons.map(({ code }) => code),
  };
}

describe('calculate_lot_size', () => {
  it('caps the volume at the most that the order path takes for margin, and says so', async () => {
    const { size, denialsAt } = await startSizing(10_000);
    expect(await size(900)).toMatchObject({
      volume: 9.09,
      largest_volume: 9.09,
      risk: 454.5,
      margin: 9999.91,
      reasons: [],
      notes: [expect.stringMatching(/18 lots.*19,801.80 USD of margin.*10,000.00 USD is free/)],
    });
    expect(await denialsAt(9.09)).toEqual([]);
    expect(await denialsAt(9.1)).toEqual(['insufficient_margin']);
    expect(await size(50)).toMatchObject({ volume: 1, largest_volume: 9.09, notes: [] });
  });

  it('counts the margin in use, and offers nothing when the minimum does not fit', async () => {
    const { size, terminal } = await startSizing(10_000);
    terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 5, sl: 1.099 });
    expect(await size(900)).toMatchObject({ volume: 4.04 });
    terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 4.04, sl: 1.099 });
    expect(await size(900)).toMatchObject({
      volume: 0,
      largest_volume: 0,
      reasons: [{ code: 'insufficient_margin' }],
      notes: [expect.stringContaining('capped at 0 lots')],
    });
  });

  it('says when the symbol’s maximum caps the volume', async () => {
    const { size } = await startSizing(1_000_000);
    expect(await size(6000)).toMatchObject({ volume: 100, notes: [expect.stringContaining('maximum of 100 lots')] });
    expect(await size(5000)).toMatchObject({ volume: 100, notes: [] });
  });

  it('says when the broker gives no margin to check', async () => {
    const { size, terminal } = await startSizing(10_000);
    terminal.state.failing.add('order_calc_margin');
    expect((await size(900)).notes).toEqual([expect.stringContaining('margin was not checked')]);
  });
});
