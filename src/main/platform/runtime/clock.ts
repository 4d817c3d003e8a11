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

/** What `work` gives, or undefined once `waitMs` have passed or `signal` has fired. The work goes on after that. */
export function within<T>(clock: Clock, waitMs: number, work: Promise<T>, signal?: AbortSignal) {
  const { promise: over, resolve } = Promise.withResolvers<undefined>();
  const giveUp = () => resolve(undefined);
  const cancel = Number.isFinite(waitMs) ? clock.after(waitMs, giveUp) : undefined;
  if (signal?.aborted) giveUp();
  signal?.addEventListener('abort', giveUp);
  return Promise.race([work, over]).finally(() => {
    cancel?.();
    signal?.removeEventListener('abort', giveUp);
  });
}

/** Ends early, and without an error, when `signal` fires. */
export const sleep = (clock: Clock, delayMs: number, signal?: AbortSignal): Promise<undefined> =>
  within(clock, delayMs, new Promise<never>(() => {}), signal);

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
