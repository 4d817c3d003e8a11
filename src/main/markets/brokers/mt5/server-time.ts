import { setTimeout as sleep } from 'node:timers/promises';
import { NEW_YORK_CLOSE, type Zone, zoneNamed } from '#engine/zones';
import { type EpochMs, HOUR_MS, MINUTE_MS } from '#shared/units';
import type { Clock } from '../../../platform/runtime/clock';

const SAMPLES = 8;
const SAMPLE_PAUSE_MS = 200;
const OFFSET_STEP_MS = 30 * MINUTE_MS;

/**
 * How far the server's clock is ahead of this PC's UTC, or null while no prices come in. Only a tick that is
 * seen to arrive counts: an old one can be a whole number of hours old by chance.
 */
export async function measureOffset(latestTick: () => Promise<number>, clock: Clock): Promise<number | null> {
  const first = await latestTick();
  for (let sample = 0; sample < SAMPLES; sample++) {
    if (sample > 0) await sleep(SAMPLE_PAUSE_MS);
    const latest = await latestTick();
    if (latest !== first && first !== 0) return latest - clock.now();
  }
  return null;
}

export const offsetOf = (zone: Zone, now: EpochMs): number => zone.toWall(now) - now;

/** One offset cannot tell summer-time rules apart, so the one that most brokers follow is preferred. */
export function zoneFitting(offsetMs: number, now: EpochMs): string {
  const offset = Math.round(offsetMs / OFFSET_STEP_MS) * OFFSET_STEP_MS;
  if (offset === offsetOf(zoneNamed(NEW_YORK_CLOSE), now)) return NEW_YORK_CLOSE;
  if (offset === 0) return 'UTC';
  const hours = Math.floor(Math.abs(offset) / HOUR_MS);
  return `UTC${offset < 0 ? '-' : '+'}${hours}${offset % HOUR_MS === 0 ? '' : ':30'}`;
}
