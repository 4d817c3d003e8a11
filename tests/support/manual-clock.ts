import { setImmediate as settle } from 'node:timers/promises';
import type { Clock } from '../../src/main/platform/runtime/clock';

/** A wall clock that moves only when told to. */
export function manualClock(start: number) {
  let now = start;
  const timers = new Set<{ at: number; run(): void }>();
  const clock: Clock = {
    now: () => now,
    after(delayMs, run) {
      const timer = { at: now + delayMs, run };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  };
  return {
    ...clock,
    /** Jumps ahead, and runs each timer that fell due once. */
    async advance(ms: number) {
      now += ms;
      for (const timer of [...timers].filter(({ at }) => at <= now).sort((a, b) => a.at - b.at)) {
        if (timers.delete(timer)) timer.run();
      }
      await settle();
    },
    /** How many timers are due in exactly this long. */
    waiting: (ms: number) => [...timers].filter(({ at }) => at === now + ms).length,
    /** Jumps ahead and runs nothing, as when a PC sleeps. */
    sleep(ms: number) {
      now += ms;
    },
  };
}
