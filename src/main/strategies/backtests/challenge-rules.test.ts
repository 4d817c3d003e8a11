import { expect, test } from 'vitest';
import type { TestedTrade } from '#engine/backtest/trade-record';
import { NO_LIMITS } from '#shared/limits';
import { rulesLeftOut } from './challenge-rules';

test('a time to be flat by is in UTC when the limits name no zone', () => {
  const trade = { openedAt: Date.UTC(2025, 2, 3, 15), closedAt: Date.UTC(2025, 2, 3, 17) } as TestedTrade;
  expect(rulesLeftOut({ ...NO_LIMITS, flat_by_time: '16:00' }, [trade])).toEqual([
    expect.stringContaining('open past 16:00 (UTC)'),
  ]);
});
