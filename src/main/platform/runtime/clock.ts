import type { EpochMs } from '#shared/units';

export type Cancel = () => void;

/** The wall clock. Market logic reads its account's feed instead. */
export interface Clock {
  now(): EpochMs;
  after(delayMs: number, run: () => void): Cancel;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(delayMs, run) {
    const timer = setTimeout(run, delayMs);
    return () => clearTimeout(timer);
  },
};

/** Runs `work` again `pauseMs` after each run has ended, so slow work never piles up. `work` must not reject. */
export function repeat(clock: Clock, pauseMs: number, work: () => Promise<void>): Cancel {
  let stopped = false;
  let cancel = clock.after(pauseMs, run);
  async function run() {
    await work();
    if (!stopped) cancel = clock.after(pauseMs, run);
  }
  return () => {
    stopped = true;
    cancel();
  };
}
