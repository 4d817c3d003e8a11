import { type EpochMs, MINUTE_MS } from '#shared/units';
import { indexAtOrAfter } from '../bars';
import { blackoutsNear, type NewsSource } from '../risk/blackout';
import { nextTimeOfDay } from '../risk/curfew';
import type { Agreed } from '../risk/occasions';

const NEVER = Number.POSITIVE_INFINITY;

/** Gives, for any time after `start`, the next at which a timed protection may begin, so that no bar has to ask. */
export function onsetsOf({ protections, sets }: Agreed, news: NewsSource, start: EpochMs) {
  const { before_news, news_lead_minutes, flatten_daily_at, flatten_friday_at } = protections;
  const windows = before_news === 'nothing' ? [] : blackoutsNear(sets, news, start, NEVER);
  const onsets = { time: Float64Array.from(windows, ({ from }) => from - news_lead_minutes * MINUTE_MS).sort() };
  return (time: EpochMs): EpochMs =>
    Math.min(
      onsets.time[indexAtOrAfter(onsets, time + 1)] ?? NEVER,
      ...[flatten_daily_at, flatten_friday_at].map((clock) => (clock ? nextTimeOfDay(sets[0], clock, time) : NEVER)),
    );
}
