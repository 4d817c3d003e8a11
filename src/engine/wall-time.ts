import { DAY_MS, type EpochMs, HOUR_MS } from '#shared/units';
import type { Zone } from './zones';

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'] as const;

/** Days since 1970, by the date in `zone`. */
export const dayNumber = (time: EpochMs, zone: Zone): number => Math.floor(zone.toWall(time) / DAY_MS);

/** An index into `WEEKDAYS`. Day zero was a Thursday. */
export const weekdayOf = (time: EpochMs, zone: Zone): number => (dayNumber(time, zone) + 3) % 7;

export const isWeekday = (time: EpochMs, zone: Zone): boolean => weekdayOf(time, zone) < 5;

export const hourOf = (time: EpochMs, zone: Zone): number => Math.floor(zone.toWall(time) / HOUR_MS) % 24;

export type Period = 'day' | 'week' | 'month';

/** The wall time at which the period around `time` began. Weeks begin on Monday. */
export function periodStart(time: EpochMs, period: Period, zone: Zone): number {
  const day = dayNumber(time, zone) * DAY_MS;
  if (period === 'day') return day;
  return period === 'week' ? day - weekdayOf(time, zone) * DAY_MS : new Date(day).setUTCDate(1);
}
