import { LRUCache } from 'lru-cache';
import type { Observation } from '#shared/catalogue/observation';
import type { EpochMs } from '#shared/units';
import type { Clock } from '../../platform/runtime/clock';
import { textOf } from './size';

const MAX_SESSIONS = 200;

export type LastSeen = ReturnType<typeof createLastSeen>;

/** What each session was last shown, in memory only, so that a trade can keep the data behind it. */
export function createLastSeen(clock: Clock) {
  const seen = new LRUCache<string, { at: EpochMs; text: string }>({ max: MAX_SESSIONS });
  return {
    remember: (sessionId: string, observation: Observation): void =>
      void seen.set(sessionId, { at: clock.now(), text: textOf(observation) }),
    /** `at` is on the wall clock, and `text` is JSON. */
    of: (sessionId: string) => seen.get(sessionId),
  };
}
