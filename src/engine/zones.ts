import { Info } from 'luxon';
import { AppError } from '#shared/errors';
import { formatDate } from '#shared/format';
import { DAY_MS, type EpochMs, HOUR_MS, MINUTE_MS } from '#shared/units';

/** A clock on the wall somewhere. Wall times are written as if they were UTC. */
export interface Zone {
  name: string;
  toWall(time: EpochMs): number;
  toUtc(wall: number): EpochMs;
}

/** Most brokers' server time: midnight is 17:00 in New York, so UTC+2, and UTC+3 during US summer time. */
export const NEW_YORK_CLOSE = 'NY+7';

function createZone(name: string, field: string): Zone {
  const isNewYorkClose = name.toUpperCase() === NEW_YORK_CLOSE;
  const rules = Info.normalizeZone(isNewYorkClose ? 'America/New_York' : name.replace(/^GMT/i, 'UTC'));
  if (!rules.isValid || rules.type === 'system') {
    throw new AppError(
      'invalid_input',
      `"${name}" is not a time zone. Use an IANA name such as Europe/Athens, an offset such as UTC+2, ` +
        `or ${NEW_YORK_CLOSE} for a broker whose day starts at 17:00 in New York.`,
      { field },
    );
  }
  const exactOffset = (time: EpochMs) => rules.offset(time) * MINUTE_MS + (isNewYorkClose ? 7 * HOUR_MS : 0);

  // Asking the zone rules costs microseconds, too much for millions of bars. NaN marks a changeover day.
  const dayOffsets = new Map<number, number>();
  function offsetAt(time: EpochMs): number {
    const day = Math.floor(time / DAY_MS);
    let offset = dayOffsets.get(day);
    if (offset === undefined) {
      const atStart = exactOffset(day * DAY_MS);
      offset = atStart === exactOffset((day + 1) * DAY_MS) ? atStart : Number.NaN;
      dayOffsets.set(day, offset);
    }
    return Number.isNaN(offset) ? exactOffset(time) : offset;
  }

  return {
    name: isNewYorkClose ? NEW_YORK_CLOSE : rules.name,
    toWall: (time) => time + offsetAt(time),
    toUtc: (wall) => wall - offsetAt(wall - offsetAt(wall)),
  };
}

const zones = new Map<string, Zone>();

/** `field` is the argument that a refusal stands beside. */
export function zoneNamed(name: string, field = 'timezone'): Zone {
  const zone = zones.get(name) ?? createZone(name, field);
  zones.set(name, zone);
  return zone;
}

export const UTC = zoneNamed('UTC');

/** As YYYY-MM-DD. */
export const dateIn = (zone: Zone, time: EpochMs): string => formatDate(zone.toWall(time));
