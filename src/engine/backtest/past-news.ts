import type { EpochMs } from '#shared/units';
import { indexAtOrAfter } from '../bars';
import type { NewsEvent, NewsSource } from '../risk/blackout';

/**
 * A calendar of `events`, which are oldest first. A week that is missing passes for a quiet one, since refusing its
 * entries as live trading does would leave nothing to test.
 */
export function pastNews(events: readonly NewsEvent[]): NewsSource {
  const times = { time: Float64Array.from(events, ({ time }) => time) };
  return {
    between: (from: EpochMs, to: EpochMs) => events.slice(indexAtOrAfter(times, from), indexAtOrAfter(times, to)),
    covers: () => true,
  };
}
