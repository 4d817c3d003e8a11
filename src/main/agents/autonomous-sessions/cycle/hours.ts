import { zoneNamed } from '#engine/zones';
import { type Hours, WEEKDAYS } from '#shared/autopilot';
import { DAY_MS, type EpochMs, MINUTE_MS } from '#shared/units';

const sinceMidnight = (time: string) => (Number(time.slice(0, 2)) * 60 + Number(time.slice(3))) * MINUTE_MS;

export function withinHours(hours: Hours | null, time: EpochMs): boolean {
  if (!hours) return true;
  const from = sinceMidnight(hours.from);
  const lengthMs = (sinceMidnight(hours.to) - from + DAY_MS) % DAY_MS || DAY_MS;
  // On a clock that reads midnight at the opening, the hours never run into a second day.
  const shifted = zoneNamed(hours.timezone).toWall(time) - from;
  const weekday = WEEKDAYS[(new Date(shifted).getUTCDay() + 6) % 7];
  return shifted % DAY_MS < lengthMs && hours.days.some((day) => day === weekday);
}

/** The last midnight in the session's zone, or in UTC when it has no hours. */
export function dayStart(hours: Hours | null, time: EpochMs): EpochMs {
  const zone = zoneNamed(hours?.timezone ?? 'UTC');
  return zone.toUtc(Math.floor(zone.toWall(time) / DAY_MS) * DAY_MS);
}
