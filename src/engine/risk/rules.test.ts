import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyPatch } from '../../../tests/support/limit-arbitraries';
import { EURUSD, paperAccount } from '../../../tests/support/risk';
import { type Limits, NO_LIMITS } from '../../shared/limits';
import type { Order } from '../holdings';
import { exposureOf } from './snapshot';
import { loosenedLimits } from './tightness';

const GBPUSD = { ...EURUSD, name: 'GBPUSD', baseCurrency: 'GBP' };

describe('an entry', () => {
  it.each<[string, Partial<Limits>, Partial<Order>, Partial<Order>]>([
    ['stop_required', { require_stop_loss: true }, {}, { stopLoss: null }],
    ['unknown_risk', { max_weekly_loss_percent: 5 }, {}, { stopLoss: null }],
    ['risk_per_trade', { max_risk_per_trade_percent: 1 }, {}, { volume: 1.01 }],
    ['max_lots', { max_lots: 0.29 }, { volume: 0.29 }, { volume: 0.3 }],
    ['reward_to_risk', { min_reward_to_risk: 1.5 }, { takeProfit: 1.115 }, { takeProfit: 1.11499 }],
    ['reward_to_risk', { min_reward_to_risk: 1.5 }, { takeProfit: 1.2 }, {}],
    ['daily_loss', { max_daily_loss_percent: 3 }, { volume: 2 }, { volume: 2.01 }],
    ['weekly_loss', { max_weekly_loss_percent: 3 }, { volume: 2 }, { volume: 2.01 }],
    ['overall_loss', { max_overall_loss_percent: 3 }, { volume: 2 }, { volume: 2.01 }],
    ['symbol_exposure', { max_lots_per_symbol: 1.3 }, { volume: 0.3 }, { volume: 0.31 }],
    ['currency_exposure', { max_currency_exposure_percent: 220 }, {}, { volume: 1.01 }],
  ])('beside one open lot is denied as %s just past %o', (code, limits, passing, failing) => {
    const account = paperAccount(limits).hold();
    expect(account.denials(passing)).toEqual([]);
    expect(account.denials(failing)).toEqual([code]);
  });

  it.each<[string, Partial<Limits>, Partial<Limits>]>([
    ['spread_too_wide', { max_spread_points: 10 }, { max_spread_points: 9 }],
    ['symbol_not_allowed', { allowed_symbols: ['eurusd'] }, { allowed_symbols: ['GBPUSD'] }],
    ['max_trades_per_day', { max_trades_per_day: 4 }, { max_trades_per_day: 3 }],
    ['max_open_positions', { max_open_positions: 3 }, { max_open_positions: 2 }],
    ['max_open_per_symbol', { max_open_per_symbol: 2 }, { max_open_per_symbol: 1 }],
  ])('is denied as %s', (code, loose, tight) => {
    const under = (limits: Partial<Limits>) =>
      paperAccount(limits).trade(10).hold().hold({ contract: GBPUSD }).denials();
    expect([under(loose), under(tight)]).toEqual([[], [code]]);
  });

  it('adds up one currency across symbols, and does not net opposite trades', () => {
    const account = paperAccount({ max_currency_exposure_percent: 200 }).hold({ contract: GBPUSD });
    account.hold({ side: 'sell', stopLoss: 1.11 });
    expect(account.ask()[0]?.message).toMatch(/short USD are worth 110,000.00 USD.*0.81 lots/);
  });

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

  it('is told a volume that passes every size limit, and no smaller one than need be', async () => {
    const share = fc.integer({ min: 1, max: 60 }).map((tenths) => tenths / 10);
    const limits = fc.record({
      max_risk_per_trade_percent: share,
      max_daily_loss_percent: share,
      max_lots: share,
      max_lots_per_symbol: share,
    });
    const costly = { ...EURUSD, commissionPerLot: 3.5, swapLong: -0.00007 };
    await fc.assert(
      fc.property(limits, fc.integer({ min: 109_000, max: 109_990 }), (chosen, stop) => {
        const account = paperAccount(chosen).hold({ volume: 0.05 });
        const ask = (volume: number) => account.ask({ volume, stopLoss: stop / 100_000 }, costly);
        const advised = Number(/is ([\d.]+) lots\.$/.exec(ask(50)[0]?.message ?? '')?.[1]);
        expect(ask(advised)).toEqual([]);
        expect(ask(Math.round(advised * 100 + 1) / 100)).not.toEqual([]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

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
});

it('what counts as tightening never lets through an entry that was denied', async () => {
  const step = fc.record({
    hours: fc.nat(30),
    result: fc.integer({ min: -1500, max: 2000 }),
    foreign: fc.boolean(),
    holds: fc.boolean(),
  });
  let denied = 0;
  await fc.assert(
    fc.property(anyPatch, anyPatch, fc.array(step, { maxLength: 6 }), (first, second, steps) => {
      const before = { ...NO_LIMITS, ...first };
      const loosened: string[] = loosenedLimits(before, { ...before, ...second });
      const tightening = Object.fromEntries(Object.entries(second).filter(([name]) => !loosened.includes(name)));
      const [was, is] = [before, { ...before, ...tightening }].map((limits) => {
        const account = paperAccount(limits);
        let time = Date.parse('2025-03-04T10:00:00Z');
        for (const { hours, result, foreign, holds } of steps) {
          time += hours * 3_600_000;
          account.at(new Date(time).toISOString()).trade(result, { foreign }).look();
          if (holds) account.hold({ foreign, volume: 0.5 });
        }
        return account.denials({ takeProfit: 1.12 }).length > 0;
      });
      if (was) denied++;
      expect(is || !was).toBe(true);
    }),
    { seed: 2, numRuns: 1500 },
  );
  expect(denied).toBeGreaterThan(300);
  expect(denied).toBeLessThan(1200);
});
