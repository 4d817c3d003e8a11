import type { Limits } from '#shared/limits';
import { DAY_MS, type EpochMs, HOUR_MS, MINUTE_MS } from '#shared/units';
import { type Zone, zoneNamed } from '../zones';

export type DayRule = Pick<Limits, 'day_start_time' | 'day_start_zone'>;

/** Days since 1970 of the first Monday. */
const FIRST_MONDAY = 4;

/** The clock on which an account's days, hours and set times are read. */
export const zoneOf = ({ day_start_zone }: Pick<DayRule, 'day_start_zone'>): Zone => zoneNamed(day_start_zone ?? 'UTC');

export function sinceMidnight(clockTime: string): number {
  const [hours = 0, minutes = 0] = clockTime.split(':').map(Number);
  return hours * HOUR_MS + minutes * MINUTE_MS;
}

/**
 * Trading days, numbered like dates since 1970. A day that starts after noon carries the next date, as the one
 * from Sunday 17:00 in New York is Monday's.
 */
export function tradingDays(rule: DayRule) {
  const zone = zoneOf(rule);
  const start = sinceMidnight(rule.day_start_time ?? '00:00');
  const shift = start > DAY_MS / 2 ? start - DAY_MS : start;
  const startOf = (day: number): EpochMs => zone.toUtc(day * DAY_MS + shift);

  return {
    startOf,
    dayOf(time: EpochMs): number {
      const day = Math.floor((zone.toWall(time) - shift) / DAY_MS);
      // A start in the hour that a clock change skips or repeats can fall on either side of the wall time.
      if (time < startOf(day)) return day - 1;
      return time >= startOf(day + 1) ? day + 1 : day;
    },
  };
}

export const mondayOf = (day: number): number => Math.floor((day - FIRST_MONDAY) / 7) * 7 + FIRST_MONDAY;

export const dayOfDate = (date: string): number => Date.parse(date) / DAY_MS;
