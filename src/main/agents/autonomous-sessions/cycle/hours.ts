import { sinceMidnight } from '#engine/risk/trading-day';
import { periodStart, weekdayOf } from '#engine/wall-time';
import { UTC, zoneNamed } from '#engine/zones';
import { type Hours, WEEKDAYS } from '#shared/autopilot';
import { DAY_MS, type EpochMs } from '#shared/units';

export function withinHours(hours: Hours | null, time: EpochMs): boolean {
  if (!hours) return true;
  const from = sinceMidnight(hours.from);
  const lengthMs = (sinceMidnight(hours.to) - from + DAY_MS) % DAY_MS || DAY_MS;
  // On a clock that reads midnight at the opening, the hours never run into a second day.
  const shifted = zoneNamed(hours.timezone).toWall(time) - from;
  const weekday = WEEKDAYS[weekdayOf(shifted, UTC)];
  return shifted % DAY_MS < lengthMs && hours.days.some((day) => day === weekday);
}

/** The last midnight in the session's zone, or in UTC when it has no hours. */
export function dayStart(hours: Hours | null, time: EpochMs): EpochMs {
  const zone = zoneNamed(hours?.timezone ?? 'UTC');
  return zone.toUtc(periodStart(time, 'day', zone));
}
