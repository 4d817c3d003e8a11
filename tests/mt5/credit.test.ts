import { describe, expect, it } from 'vitest';
import { addMt5Account } from '../support/mt5';
import { type ProtectedDesk, startProtectedDesk } from './protected-desk';

const [BALANCE, CREDIT, BONUS, CREDIT_AFTER_STOP_OUT] = [2, 3, 6, 20];
const DAY_MS = 86_400_000;

const book = ({ terminal }: Pick<ProtectedDesk, 'terminal'>, type: number, profit: number, daysAgo = 0) =>
  terminal.addDeal({ type, profit, time_msc: terminal.wallNow() - daysAgo * DAY_MS });

const levels = async ({ status }: ProtectedDesk) =>
  Object.fromEntries((await status()).lines.map(({ rule, pooled, level }) => [pooled ? `all ${rule}` : rule, level]));

const dealKinds = async ({ agent }: ProtectedDesk) =>
  (await agent('list_deals', {})).deals.map(({ kind }) => kind).sort();

const CHALLENGE = {
  initial_capital: 100_000,
  max_weekly_loss_percent: 5,
  max_overall_loss_percent: 10,
  overall_loss_trails: true,
  daily_profit_target_percent: 2,
  profit_floor_trigger_percent: 1,
};
const LEVELS = { daily_loss: 97_000, weekly_loss: 95_000, overall_loss: 90_000, daily_target: 102_000 };

describe('broker credit', () => {
  it.each([
    ['granted today', CREDIT, 0],
    ['granted two days ago', CREDIT, 2],
    ['given as a bonus', BONUS, 0],
  ])('%s is no profit, and the flatten fires at a loss of 3,000', async (_how, type, daysAgo) => {
    const desk = await startProtectedDesk();
    book(desk, type, 5000, daysAgo);
    expect(await desk.status()).toMatchObject({ equity: 100_000, credit: 5000, day_pnl: 0, week_pnl: 0 });
    desk.buyTwoLots();
    desk.lose(2980);
    await desk.watchFor(3);
    expect(await desk.status()).toMatchObject({ day_pnl: -2980, daily_headroom: 20, open_positions: 1 });
    desk.lose(3000);
    await desk.untilFlat();
    expect(await desk.status()).toMatchObject({ balance: 97_000, day_pnl: -3000 });
  });

  it.each([CREDIT, BONUS, CREDIT_AFTER_STOP_OUT])(
    'moves no floor, target or watermark as it comes, or goes by a deal of type %i',
    async (type) => {
      const desk = await startProtectedDesk();
      await desk.trader('update_risk_settings', { account_id: desk.accountId, ...CHALLENGE });
      desk.buyTwoLots();
      for (const [by, amount, credit] of [
        [CREDIT, 5000, 5000],
        [type, -4000, 1000],
      ] as const) {
        book(desk, by, amount);
        await desk.watchFor(6);
        expect(await levels(desk)).toEqual(LEVELS);
        expect(await desk.status()).toMatchObject({ credit, day_pnl: -20, breaches: [], challenge: { profit: 0 } });
      }
      const marks = await desk.agent('get_watermarks', {});
      expect(marks).toMatchObject({ day_low: { pnl: -20 }, highest_opening_balance: 100_000 });
      expect(marks.day_high.pnl).toBeLessThanOrEqual(0);
      expect(await dealKinds(desk)).toEqual(['credit', 'credit', 'in', 'transfer']);
      expect(desk.terminal.sent()).toEqual([]);
    },
  );

  it('is a deposit once the broker turns it into balance', async () => {
    const desk = await startProtectedDesk();
    book(desk, BONUS, 5000, 2);
    book(desk, BONUS, -5000);
    book(desk, BALANCE, 5000);
    expect(await desk.status()).toMatchObject({ equity: 105_000, credit: 0, day_pnl: 0, daily_loss_limit: 3150 });
  });

  it('sizes no order, shows apart from equity, and still counts as margin', async () => {
    const desk = await startProtectedDesk();
    book(desk, CREDIT, 50_000);
    const order = { symbol: 'EURUSD', stop_loss: 1.0951, risk_percent: 0.5 };
    expect(await desk.agent('calculate_lot_size', order)).toMatchObject({ volume: 1, risk_percent: 0.5 });
    expect(await desk.agent('get_account_info', {})).toMatchObject({
      equity: 100_000,
      credit: 50_000,
      free_margin: 150_000,
    });
    expect((await desk.agent('get_dashboard_summary', {})).account).toMatchObject({ equity: 100_000 });
    await desk.buy({ risk_percent: 0.5 });
    expect(desk.terminal.book.positions).toMatchObject([{ volume: 1 }]);
  });

  it('on another account hides no loss from the global limits', async () => {
    const desk = await startProtectedDesk();
    const other = await addMt5Account(desk);
    book(other, CREDIT, 5000);
    await desk.agent('get_risk_status', { account_id: other.accountId });
    expect((await desk.status()).lines).toContainEqual(
      expect.objectContaining({ pooled: true, level: 194_000, room: 6000 }),
    );
  });
});

describe('credit that format 1 stored', () => {
  /** It kept credit as a deposit, and counted it in the day's marks. */
  function asFormat1({ sql }: ProtectedDesk, credit: number): void {
    sql("update deals set kind = 'transfer' where kind = 'credit'");
    sql("delete from stored_values where key like 'unchecked_deals:%' or key like 'origin:%'");
    sql(
      `update stored_values set value = json_set(value, '$.marks.high.pnl', ?) where key like 'risk:live:StandIn%'`,
      credit * 100,
    );
  }

  async function deskWithCredit() {
    const desk = await startProtectedDesk();
    await desk.trader('update_risk_settings', { account_id: desk.accountId, ...CHALLENGE });
    desk.buyTwoLots();
    book(desk, CREDIT, 5000);
    await desk.watchFor(6);
    await desk.beatUntil(async () => (await dealKinds(desk)).includes('credit'));
    return desk;
  }

  it('is told from deposits at the next start, and its false peak flattens nothing', async () => {
    const desk = await deskWithCredit();
    await desk.restart(() => asFormat1(desk, 5000));
    await desk.beatUntil(async () => (await desk.view())?.online);
    await desk.watchFor(3);
    expect(await levels(desk)).toEqual(LEVELS);
    expect(await dealKinds(desk)).toEqual(['credit', 'in', 'transfer']);
    expect(desk.terminal.sent()).toEqual([]);
  });

  it('is asked for again while the terminal’s history is still loading', async () => {
    const desk = await deskWithCredit();
    desk.terminal.state.dealsShown = 1;
    await desk.restart(() => asFormat1(desk, 5000));
    await desk.beatUntil(async () => (await desk.view())?.online);
    await desk.watchFor(3);
    expect(await dealKinds(desk)).toEqual(['in', 'transfer', 'transfer']);
    desk.terminal.state.dealsShown = undefined;
    await desk.beatUntil(async () => (await dealKinds(desk)).includes('credit'));
    expect(await levels(desk)).toEqual(LEVELS);
    expect(desk.terminal.sent()).toEqual([]);
  });
});
