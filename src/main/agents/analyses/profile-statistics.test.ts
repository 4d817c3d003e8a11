import { expect, test } from 'vitest';
import { barsOf, NO_BARS } from '#engine/bars';
import { UTC, zoneNamed } from '#engine/zones';
import { HOUR_MS } from '#shared/units';
import { profileStatistics } from './profile-statistics';

/** Hourly bars that run straight from one price to the next. */
const path = (start: string, prices: number[], spread: number) =>
  prices.slice(1).map((close, index) => {
    const open = prices[index] as number;
    const time = Date.parse(start) + index * HOUR_MS;
    return { time, open, close, high: Math.max(open, close), low: Math.min(open, close), volume: 1, spread };
  });

const bars = barsOf([
  ...path('2025-03-07T18:00Z', [100, 101, 102, 103, 104], 2),
  ...path('2025-03-10T18:00Z', [110, 113, 110, 113, 110], 4),
]);

test('a Friday that trends and a Monday that chops, across a gap', () => {
  expect(profileStatistics(bars, UTC, 0.1)).toMatchObject({
    trading_days: 2,
    daily_range_points: 35,
    by_hour_utc: [18, 19, 20, 21].map((hour) => ({ hour, range_points: 20, spread_points: 3 })),
    by_weekday: [
      { weekday: 'Monday', range_points: 30, spread_points: 4 },
      { weekday: 'Friday', range_points: 40, spread_points: 2 },
    ],
    gaps: { count: 1, mean_points: 60, largest_points: 60 },
    trendiness: { efficiency: 0.5, random_walk: 0.5 },
  });
});

test('weekdays are the broker’s, and no bars give no statistics', () => {
  const weekdays = profileStatistics(bars, zoneNamed('UTC+8'), 0.1)?.by_weekday.map(({ weekday }) => weekday);
  expect(weekdays).toEqual(['Tuesday', 'Saturday']);
  expect(profileStatistics(NO_BARS, UTC, 0.1)).toBeNull();
});
