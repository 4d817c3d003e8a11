import { describe, expect, it } from 'vitest';
import { NO_LIMITS } from '#shared/limits';
import { EURUSD, paperAccount } from '../../../tests/support/risk';
import { pooledLimits, poolOf } from './pool';

describe('a pool of accounts', () => {
  it('is held to the global limits that add up, on the global terms', () => {
    const pooled = {
      max_daily_loss_percent: 3,
      daily_loss_basis: 'initial_capital',
      count_foreign_trades: false,
      day_start_time: '17:00',
      day_start_zone: 'America/New_York',
    } as const;
    expect(pooledLimits({ ...NO_LIMITS, ...pooled, max_lots: 1 })).toEqual({ ...NO_LIMITS, ...pooled });
    expect(pooledLimits({ ...NO_LIMITS, max_lots: 1 })).toBeNull();
  });

  it('adds up money at each account’s rate, and trades as they are', () => {
    const account = paperAccount({}).trade(-2000).transfer(5000).at('2025-03-05T10:00:00Z');
    account.trade(-1000, { foreign: true }).hold({ stopLoss: null });
    const own = account.hold({ currentPrice: 1.095, contract: { ...EURUSD, swapLong: -0.0001 } }).look().snapshot;
    const pool = poolOf(own, [{ now: own, rate: 2 }]);

    for (const field of ['balance', 'equity', 'dayStartBalance', 'weekStartBalance', 'capital', 'breakEven'] as const) {
      expect(pool[field], field).toBe(own[field] * 3);
    }
    expect(pool.tradesToday).toEqual({ all: 6, ours: 4 });
    expect(pool.exposures.slice(2)).toMatchObject([
      { lossAtStop: null },
      { volume: 1, lossAtStop: 100_000, unbookedLoss: 200_000, nightCost: 6000, value: 21_900_000 },
    ]);
    expect(new Set(pool.exposures.map(({ ticket }) => ticket)).size).toBe(4);
  });
});
