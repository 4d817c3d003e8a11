import { describe, expect, it } from 'vitest';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { toIso } from '#shared/units';
import { paperAccount } from '../../../tests/support/risk';
import { followBreaches, nextLook } from './breaches';
import { bindingLines } from './lines';

const setsOf = (...sets: Partial<Limits>[]) => sets.map((set) => ({ ...NO_LIMITS, ...set }));
const after = (result: number) => paperAccount({}).trade(result).look().snapshot;
const DAILY = { max_daily_loss_percent: 3 };
const STREAK = { max_loss_streak: 1, loss_streak_cooldown_minutes: 30 };

describe('a breach', () => {
  it('fires once, outlasts a recovery and ends with the day', () => {
    const account = paperAccount({ max_daily_loss_percent: 3 });
    expect(account.look(-2999.99)).toMatchObject({ fresh: [], below: 9_700_000 });
    expect(account.look(-3000).fresh).toHaveLength(1);
    expect(account.look(-3500).fresh).toEqual([]);
    expect(account.ask()[0]?.message).toMatch(/reached the daily loss limit.*resume at 2025-03-05T00:00:00Z/);
    expect(account.at('2025-03-05T00:00:00Z').denials()).toEqual([]);
  });

  it.each([
    ['daily_target', { daily_profit_target_percent: 2 }, []],
    ['weekly_target', { weekly_profit_target_percent: 2 }, ['weekly_target']],
  ])('of %s ends entries for its period', (code, limits, nextDay) => {
    const account = paperAccount(limits);
    expect(account.look(1999).above).toBe(10_200_000);
    expect(account.trade(2000).denials()).toEqual([code]);
    expect(account.at('2025-03-05T10:00:00Z').denials()).toEqual(nextDay);
  });

  it('of a fixed profit floor needs the trigger first', () => {
    const account = paperAccount({ profit_floor_trigger_percent: 2, profit_floor_percent: 1 });
    expect([1999, 500, 2000, 1001].flatMap((floating) => account.breaches(floating))).toEqual([]);
    expect(account.breaches(1000)).toEqual(['profit_floor']);
  });

  it('of a trailing profit floor follows the peak, and entries keep above it', () => {
    const account = paperAccount({ profit_floor_trigger_percent: 1, profit_floor_trail_percent: 25 }).trade(4000);
    expect(account.look()).toMatchObject({ below: 10_300_000, above: 10_400_001 });
    expect(account.denials({ volume: 1.01 })).toEqual(['profit_floor']);
    expect(account.breaches(-1000)).toEqual(['profit_floor']);
  });

  it('by a streak of losses ends after the cool-down, and no win made elsewhere ends the streak', () => {
    const account = paperAccount({ max_loss_streak: 2, loss_streak_cooldown_minutes: 30 });
    expect(account.trade(-1).trade(1).trade(-1).denials()).toEqual([]);
    expect(account.trade(1, { foreign: true }).trade(-1).denials()).toEqual(['loss_streak']);
    expect(account.at('2025-03-04T10:30:00Z').denials()).toEqual([]);
    expect(account.trade(-1).denials()).toEqual(['loss_streak']);
  });

  it('by a streak lasts from the last loss, though nobody looked until later', () => {
    const account = paperAccount(STREAK).trade(-1).at('2025-03-04T10:29:59Z');
    expect(account.ask()[0]?.message).toMatch(/resume at 2025-03-04T10:30:00Z/);
    expect(toIso(account.look().at)).toBe('2025-03-04T10:30:00Z');
  });

  it('by a streak counts losses made elsewhere only when foreign trades count', () => {
    const streak = (count_foreign_trades: boolean, foreign: boolean) =>
      paperAccount({ ...STREAK, count_foreign_trades })
        .trade(-1, { foreign })
        .breaches();
    expect([streak(true, true), streak(false, true), streak(false, false)]).toEqual([
      ['loss_streak'],
      [],
      ['loss_streak'],
    ]);
  });

  it('of the overall limit outlasts a recovery and any time', () => {
    const account = paperAccount({ max_overall_loss_percent: 10 });
    account.look(-10_000);
    expect(account.at('2026-03-04T10:00:00Z').ask()[0]?.message).toMatch(/resume if the trader changes the limit/);
    expect(toIso(account.look().at)).toBe('2026-03-05T00:00:00Z');
  });

  it.each<[Partial<Limits>, Partial<Limits>, boolean]>([
    [DAILY, { max_daily_loss_percent: 2 }, true],
    [DAILY, { max_daily_loss_percent: 4 }, false],
    [DAILY, { day_start_time: '01:00' }, false],
    [{ ...DAILY, max_lots: 1 }, { max_lots: 2 }, true],
    [STREAK, { loss_streak_cooldown_minutes: 40 }, true],
    [STREAK, { loss_streak_cooldown_minutes: 20 }, false],
    [STREAK, { max_loss_streak: 2 }, false],
    [STREAK, { count_foreign_trades: false }, false],
  ])('of %o, after a change to %o, stands: %s', (limits, change, stands) => {
    const { standing } = followBreaches([], setsOf(limits), after(-3000));
    expect(standing).toHaveLength(1);
    expect(followBreaches(standing, setsOf({}, { ...limits, ...change }), after(0)).standing).toEqual(
      stands ? standing : [],
    );
  });

  it('of two sets is news once, and stands while either is not loosened', () => {
    const own = { max_daily_loss_percent: 2, max_weekly_loss_percent: 2 };
    const { standing, fresh } = followBreaches([], setsOf(own, DAILY), after(-3000));
    expect(fresh.map(({ code }) => code)).toEqual(['daily_loss', 'weekly_loss']);
    expect(followBreaches(standing, setsOf({}, DAILY), after(0)).standing).toMatchObject([{ under: DAILY }]);
  });

  it('comes early by a buffer for a loss limit, and never for a target', () => {
    const sets = setsOf({ ...DAILY, daily_profit_target_percent: 3 });
    const buffered = (result: number) =>
      followBreaches([], sets, after(result), 10).fresh.map(({ message }) => message);
    expect([2999, -2699].flatMap(buffered)).toEqual([]);
    expect(nextLook(sets, after(0), [], 10)).toMatchObject({ below: 9_730_000, above: 10_300_000 });
    expect(buffered(-2700)).toEqual([
      'Equity of 97,300.00 USD came within 300.00 USD of the daily loss limit at 97,000.00 USD.',
    ]);
  });

  it('cannot befall an empty account, unless it holds something', () => {
    const account = paperAccount(DAILY).transfer(-100_000);
    expect(account.breaches()).toEqual([]);
    expect(account.hold().breaches()).toEqual(['daily_loss']);
  });
});

describe('the next look', () => {
  const FIXED_FLOOR = { profit_floor_trigger_percent: 2, profit_floor_percent: 1 };
  const WIDE = { max_weekly_loss_percent: 5, weekly_profit_target_percent: 6 };

  it.each<[string, Partial<Limits>, number, number, number]>([
    ['the nearest floor and target', { ...DAILY, daily_profit_target_percent: 4 }, 0, 97_000, 104_000],
    ['the floor after the one reached', DAILY, -3000, 95_000, 106_000],
    ['a profit floor’s trigger', FIXED_FLOOR, 1999, 95_000, 102_000],
    ['a profit floor once it is armed', FIXED_FLOOR, 2000, 101_000, 106_000],
  ])('is at %s', (_, limits, floating, below, above) => {
    expect(paperAccount({ ...WIDE, ...limits }).look(floating)).toMatchObject({
      below: below * 100,
      above: above * 100,
    });
  });
});

it('of each kind of line, the one that equity would reach first binds', () => {
  const sets = setsOf(
    { max_daily_loss_percent: 5, daily_profit_target_percent: 2 },
    { ...DAILY, daily_profit_target_percent: 4, profit_floor_trigger_percent: 1, profit_floor_trail_percent: 40 },
  );
  expect(bindingLines(sets, after(1000))).toMatchObject([
    { code: 'daily_loss', level: 9_700_000 },
    { code: 'profit_floor', level: 10_060_000, size: 40_000 },
    { code: 'daily_target', level: 10_200_000 },
  ]);
});
