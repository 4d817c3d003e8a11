import { describe, expect, it } from 'vitest';
import { MINUTE_MS } from '#shared/units';
import { startMt5Desk } from './mt5-desk';

/** 100,000 USD under the default daily limit of 3%, on a terminal that lists no further deal. */
async function startLaggingDesk() {
  const desk = await startMt5Desk();
  const { state, book, byHand, setPrice } = desk.terminal;
  const status = () => desk.agent('get_risk_status', {});
  await status();
  state.dealsShown = book.deals.length;
  return {
    ...desk,
    status,
    /** One lot that risks 500 USD, and 21 of swap. */
    preview: () => desk.agent('preview_trade', { symbol: 'EURUSD', side: 'buy', volume: 1, stop_loss: 1.0951 }),
    loseByHand(dollars: number) {
      const position = byHand({ symbol: 'EURUSD', type: 0, volume: 2 });
      setPrice('EURUSD', Number((1.1001 - dollars / 200_000).toFixed(5)));
      byHand({ symbol: 'EURUSD', type: 1, volume: 2, position });
      setPrice('EURUSD', 1.1);
    },
  };
}

describe('a fall in the balance whose deal is not listed', () => {
  it('leaves the same room in the status, the preview and the denial, which say why', async () => {
    const desk = await startLaggingDesk();
    desk.loseByHand(1500);
    expect(await desk.status()).toMatchObject({ daily_headroom: 1455, breaches: [] });
    expect(await desk.preview()).toMatchObject({ headroom_after: 955, reasons: [] });

    desk.clock.sleep(4 * MINUTE_MS);
    desk.loseByHand(1200);
    await desk.status();
    desk.clock.sleep(4 * MINUTE_MS);
    const { daily_headroom, loss_doubt } = await desk.status();
    expect([daily_headroom, loss_doubt]).toEqual([219, expect.stringMatching(/^2,700.00 USD is set aside/)]);
    expect((await desk.preview()).reasons[0]?.message).toMatch(/219.00 USD is left.*2,700.00 USD is set aside/);

    desk.terminal.state.dealsShown = undefined;
    desk.clock.sleep(10_000);
    const listed = await desk.status();
    expect([listed.day_pnl, listed.daily_headroom, listed.loss_doubt]).toEqual([-2700, 300, undefined]);
  });

  it('is taken for a withdrawal after five minutes', async () => {
    const desk = await startLaggingDesk();
    desk.terminal.addDeal({ profit: -10_000 });
    expect((await desk.buy()).status).toBe('denied');
    desk.clock.sleep(5 * MINUTE_MS);
    expect(await desk.status()).toMatchObject({ day_pnl: 0, daily_headroom: 2700 });
    expect((await desk.buy()).status).toBe('done');
  });
});
