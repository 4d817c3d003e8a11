import { type Bar, type Bars, rowsOf } from '#engine/bars';
import { meanOf } from '#engine/statistics/intervals';
import { dayNumber, WEEKDAYS } from '#engine/wall-time';
import type { Zone } from '#engine/zones';
import type { ProfileStatistics } from '#shared/catalogue/profiles';
import { toDecimals } from '#shared/format';
import { sum } from '#shared/money';
import { DAY_MS, HOUR_MS, toIso } from '#shared/units';

/** A day with fewer bars, such as a Sunday evening, says nothing about trending. */
const MIN_BARS_FOR_TREND = 4;

const mean = (values: number[], decimals = 1) => toDecimals(meanOf(values) ?? 0, decimals);

const grouped = <T>(items: T[], keyOf: (item: T) => number) => [...Map.groupBy(items, keyOf)].sort(([a], [b]) => a - b);

const rangeOf = (bars: Bar[]) => Math.max(...bars.map(({ high }) => high)) - Math.min(...bars.map(({ low }) => low));

function efficiencyOf(day: Bar[]): number {
  const moves = day.map((bar, index) => bar.close - (day[index - 1]?.close ?? bar.open));
  return Math.abs(sum(moves, Number)) / (sum(moves, Math.abs) || 1);
}

/** Describes H1 bars; null when there are none. Days and weekdays are those of the broker's clock. */
export function profileStatistics(hourly: Bars, zone: Zone, point: number): ProfileStatistics | null {
  const bars = rowsOf(hourly);
  const [first, last] = [bars[0], bars.at(-1)];
  if (!first || !last) return null;

  const meansOf = (periods: Bar[][]) => ({
    range_points: mean(periods.map((period) => rangeOf(period) / point)),
    spread_points: mean(periods.flat().map(({ spread }) => spread)),
  });
  const days = grouped(bars, ({ time }) => dayNumber(time, zone));
  const dayBars = days.map(([, day]) => day);
  const fullDays = dayBars.filter((day) => day.length >= MIN_BARS_FOR_TREND);
  const gaps = bars.flatMap((bar, index) => {
    const previous = bars[index - 1];
    return previous && bar.time - previous.time > HOUR_MS ? Math.abs(bar.open - previous.close) / point : [];
  });

  return {
    from: toIso(first.time),
    to: toIso(last.time + HOUR_MS),
    trading_days: days.length,
    point,
    daily_range_points: meansOf(dayBars).range_points,
    by_hour_utc: grouped(bars, ({ time }) => new Date(time).getUTCHours()).map(([hour, same]) => ({
      hour,
      ...meansOf(same.map((bar) => [bar])),
    })),
    by_weekday: grouped(days, ([day]) => new Date(day * DAY_MS).getUTCDay()).map(([weekday, same]) => ({
      weekday: WEEKDAYS.at(weekday - 1) as string,
      ...meansOf(same.map(([, day]) => day)),
    })),
    gaps: { count: gaps.length, mean_points: mean(gaps), largest_points: Math.round(Math.max(0, ...gaps)) },
    trendiness: {
      efficiency: mean(fullDays.map(efficiencyOf), 3),
      random_walk: mean(
        fullDays.map((day) => 1 / Math.sqrt(day.length)),
        3,
      ),
    },
  };
}
