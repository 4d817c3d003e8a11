import { describe, expect, it } from 'vitest';
import { codesOf } from '../support/desk';
import { startMt5Desk } from './mt5-desk';

type Desk = Awaited<ReturnType<typeof startMt5Desk>>;

function requoteNext({ terminal }: Desk, meanwhile: () => unknown): void {
  terminal.next('order_send', async () => {
    await meanwhile();
    return { retcode: 10004, request: {} };
  });
}

describe('a requote', () => {
  it('is sent again at the new price, inside the tolerance', async () => {
    const desk = await startMt5Desk();
    requoteNext(desk, () => desk.terminal.setPrice('EURUSD', 1.1002));
    expect(await desk.buy()).toMatchObject({ status: 'done', reasons: [], legs: [{ fill_price: 1.1003 }] });
    expect(desk.terminal.sent().map(({ deviation }) => deviation)).toEqual([50, 30]);
  });

  it.each([
    ['halted', (desk: Desk) => desk.agent('halt_trading', { reason: 'Now.' })],
    ['price_moved', (desk: Desk) => desk.terminal.setPrice('EURUSD', 1.1006)],
    ['max_lots', (desk: Desk) => desk.agent('update_risk_settings', { max_lots: 0.5 })],
  ])('is judged again, and stopped as %s', async (code, meanwhile) => {
    const desk = await startMt5Desk();
    requoteNext(desk, () => meanwhile(desk));
    const outcome = await desk.buy();
    expect([outcome.status, ...codesOf(outcome)]).toEqual(['failed', code]);
    expect([desk.terminal.sent().length, desk.terminal.book.positions]).toEqual([1, []]);
  });

  it('is given up on after three sendings', async () => {
    const desk = await startMt5Desk();
    for (let sending = 0; sending < 4; sending++) desk.terminal.answerNextOrder(10021);
    expect((await desk.buy()).reasons).toMatchObject([{ message: expect.stringContaining('Tried 3 times') }]);
    expect(desk.terminal.sent()).toHaveLength(3);
  });
});

it('sends no entry after a Halt that came while the terminal was pricing it', async () => {
  const desk = await startMt5Desk();
  const stopListening = desk.app().changes.on('request.sending', () => {
    desk.terminal.next('symbol_info', async (proceed) => {
      await desk.agent('halt_trading', { reason: 'Now.' });
      return proceed();
    });
  });
  expect(codesOf(await desk.buy())).toEqual(['halted']);
  stopListening();
  expect(desk.terminal.sent()).toEqual([]);
});

it.each([
  [1.99, 2],
  [1.9, 26],
])('allows %d lots only the slippage that a daily limit of 1,000 has room for', async (volume, points) => {
  const desk = await startMt5Desk();
  await desk.trader('update_risk_settings', { max_daily_loss_percent: 1, max_risk_per_trade_percent: 5 });
  Object.assign(desk.terminal.symbol('EURUSD'), { trade_exemode: 1, swap_long: 0 });
  desk.terminal.next('order_send', (proceed) => {
    const deviation = desk.terminal.sent()[0]?.deviation ?? 0;
    desk.terminal.setPrice('EURUSD', Number((1.1 + deviation / 100_000).toFixed(5)));
    return proceed();
  });
  expect((await desk.buy({ volume })).status).toBe('done');
  desk.terminal.setPrice('EURUSD', 1.0951);
  expect(desk.terminal.sent()[0]?.deviation).toBe(points);
  expect(desk.terminal.book.deals.at(-1)?.profit).toBeGreaterThanOrEqual(-1000);
});
