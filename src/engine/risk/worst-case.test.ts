import { describe, expect, it } from 'vitest';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { checkEntry, EURUSD, entryOf, paperAccount } from '../../../tests/support/risk';
import { headroomAfter } from './rules';
import { exposureOf } from './snapshot';

describe('an entry', () => {
  it('counts commission and tonight’s swap in its worst case', () => {
    const costly = { ...EURUSD, commissionPerLot: 5, swapLong: -0.0001 };
    const [denial] = paperAccount({ max_daily_loss_percent: 1 }).ask({}, costly);
    expect(denial?.message).toMatch(/1,000.00 USD is left.*99,000.00 USD.*1,020.00 USD with costs.*0.98 lots/);
  });

  it('still counts Friday’s swap at the rollover, before the broker has booked it', () => {
    const costly = { ...EURUSD, swapLong: -0.0005 };
    const held = {
      ticket: '1',
      tag: null,
      symbol: 'EURUSD',
      side: 'buy',
      volume: 1,
      price: 1.1,
      stopLoss: 1.09,
      takeProfit: null,
    } as const;
    const costAt = (iso: string) =>
      exposureOf(costly, { ...held, time: Date.parse('2025-01-10T15:00:00Z') }, Date.parse(iso)).nightCost;
    expect(['2025-01-10T21:55:00Z', '2025-01-10T22:00:00Z', '2025-01-10T23:00:00Z'].map(costAt)).toEqual([
      5000, 5000, 0,
    ]);
  });

  it('names the position whose missing stop makes the worst case unknown, unless foreign trades do not count', () => {
    const beside = (count_foreign_trades: boolean) =>
      paperAccount({ max_daily_loss_percent: 3, count_foreign_trades }).hold({ stopLoss: null, foreign: true }).ask();
    expect(beside(true)).toEqual([
      { code: 'unknown_risk', message: expect.stringContaining('buy of 1 EURUSD has no stop') },
    ]);
    expect(beside(false)).toEqual([]);
  });

  it('counts no swap for the rollover at which it is opened', () => {
    const friday = Date.parse('2025-01-10T22:00:00Z');
    expect(exposureOf({ ...EURUSD, swapLong: -0.0005 }, entryOf({}, EURUSD, friday).held, friday).nightCost).toBe(0);
  });

  it.each<[Partial<Limits>, string[]]>([
    [{}, []],
    [{ daily_profit_target_percent: 2 }, []],
    [{ max_risk_per_trade_percent: 1 }, ['unknown_risk']],
  ])('with no stop, under %o, is denied as %o', (limits, codes) => {
    expect(paperAccount(limits).denials({ stopLoss: null })).toEqual(codes);
  });

  it('may stand beside a trade with no stop where there is no floor', () => {
    expect(paperAccount({ max_risk_per_trade_percent: 1 }).hold({ stopLoss: null }).denials()).toEqual([]);
  });

  it.each<[Partial<Limits>, number | null, string[]]>([
    [{ max_daily_loss_percent: 3, daily_loss_basis: 'higher_of_balance_and_equity' }, null, ['unknown_day_start']],
    [{ max_daily_loss_percent: 3, daily_loss_basis: 'higher_of_balance_and_equity' }, 0, []],
    [{ max_weekly_loss_percent: 3, daily_loss_basis: 'higher_of_balance_and_equity' }, null, []],
    [{ max_daily_loss_percent: 3 }, null, []],
  ])('under %o, with an opening float of %o, is denied as %o', (limits, openingFloat, codes) => {
    const { set, look } = paperAccount(limits);
    expect(checkEntry([set], { ...look().snapshot, openingFloat }, entryOf()).map(({ code }) => code)).toEqual(codes);
  });
});

describe('the room for an entry', () => {
  const DAILY = { max_daily_loss_percent: 3 };
  const largest = (account: ReturnType<typeof paperAccount>) =>
    Number(/is ([\d.]+) lots\.$/.exec(account.ask({ volume: 50 })[0]?.message ?? '')?.[1]);

  it.each([
    ['counts a loser from its present price, with the commission to close it', { currentPrice: 1.095 }, 1.99],
    ['counts a winner’s whole fall to its stop', { currentPrice: 1.105 }, 1.99],
  ])('%s', (_, held, lots) => {
    const contract = { ...EURUSD, commissionPerLot: 10 };
    const account = paperAccount({ max_overall_loss_percent: 3 }).hold({ ...held, contract });
    expect(largest(account)).toBe(lots);
  });

  // With 5,000 USD won today, what binds is the 3,000 USD that a reset would leave.
  it.each([
    ['a loser’s floating loss', { currentPrice: 1.095 }, 2],
    ['a winner’s floating profit', { currentPrice: 1.105 }, 1.5],
    ['swap that has accrued', { swap: -10_000 }, 1.9],
    ['tonight’s swap', { contract: { ...EURUSD, swapLong: -0.002 } }, 1.8],
  ])('after a reset is smaller by %s', (_, held, lots) => {
    expect(largest(paperAccount(DAILY).trade(5000).hold(held))).toBe(lots);
  });

  it.each<[string, Partial<Limits>, number]>([
    ['a fixed overall floor', { max_overall_loss_percent: 3 }, 8],
    ['a trailing overall floor', { max_overall_loss_percent: 3, overall_loss_trails: true }, 3],
  ])('under %s grows with today’s profit or not', (_, limits, lots) => {
    expect(largest(paperAccount(limits).trade(5000))).toBe(lots);
  });

  it('under a profit floor takes no account of a reset, which ends that floor', () => {
    const account = paperAccount({ profit_floor_trigger_percent: 1, profit_floor_percent: 1 }).trade(4000);
    expect(largest(account.hold({ currentPrice: 1.095 }))).toBe(2);
  });

  it('is shown as what the tightest daily limit would have left with every stop hit', () => {
    const sets = [{ max_weekly_loss_percent: 1 }, { max_daily_loss_percent: 5 }, DAILY].map((set) => ({
      ...NO_LIMITS,
      ...set,
    }));
    const account = paperAccount({}).trade(-400).hold();
    expect(headroomAfter(sets, account.look().snapshot, entryOf())).toBe(60_000);
    expect(headroomAfter(sets.slice(0, 1), account.look().snapshot, entryOf())).toBeNull();
    expect(headroomAfter(sets, account.hold({ stopLoss: null }).look().snapshot, entryOf())).toBeNull();
  });
});
