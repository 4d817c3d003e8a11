import { barEnd, barStart } from '#engine/resample';
import { zoneNamed } from '#engine/zones';
import type { EpochMs } from '#shared/units';

/** The feed's days and weeks begin at midnight here. */
export const FEED_ZONE = zoneNamed('America/New_York');

export const weekStart = (time: EpochMs): EpochMs => barStart(time, 'W1', FEED_ZONE);
export const weekEnd = (time: EpochMs): EpochMs => barEnd(time, 'W1', FEED_ZONE);

const MIN_DAYS_IN_A_WHOLE_WEEK = 4;

/** The weeks that a list of events speaks for. One stray event must not pass its week off as known and quiet. */
export function wholeWeeks(events: readonly { time: EpochMs }[]): EpochMs[] {
  const days = new Set(events.map(({ time }) => barStart(time, 'D1', FEED_ZONE)));
  const counts = new Map<EpochMs, number>();
  for (const week of [...days].map(weekStart)) counts.set(week, (counts.get(week) ?? 0) + 1);
  return [...counts].filter(([, count]) => count >= MIN_DAYS_IN_A_WHOLE_WEEK).map(([week]) => week);
}
