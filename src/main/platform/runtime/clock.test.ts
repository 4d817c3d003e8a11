import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { type Clock, sleep, within } from './clock';

function heldClock() {
  const timers = new Map<() => void, number>();
  const clock: Clock = {
    now: () => 0,
    after(delayMs, run) {
      timers.set(run, delayMs);
      return () => void timers.delete(run);
    },
  };
  return { clock, timers };
}

test('work that ends in time gives its answer or its error, and leaves no timer or listener', async () => {
  const { clock, timers } = heldClock();
  const { signal } = new AbortController();
  expect(await within(clock, 50, Promise.resolve('done'), signal)).toBe('done');
  await expect(within(clock, 50, Promise.reject(new Error('broke')), signal)).rejects.toThrow('broke');
  expect([timers.size, getEventListeners(signal, 'abort').length]).toEqual([0, 0]);
});

test('work that outlasts its time gives nothing', async () => {
  const { clock, timers } = heldClock();
  const answer = within(clock, 50, new Promise(() => {}));
  expect([...timers.values()]).toEqual([50]);
  for (const run of timers.keys()) run();
  expect(await answer).toBeUndefined();
});

test('a sleep ends when its signal fires, or has fired already', async () => {
  const { clock, timers } = heldClock();
  const stop = new AbortController();
  const asleep = sleep(clock, 50, stop.signal);
  stop.abort();
  await Promise.all([asleep, sleep(clock, 50, stop.signal)]);
  expect(timers.size).toBe(0);
});
