import type PQueue from 'p-queue';

/** A cancel ends the wait for a turn. Work that has begun is waited for, so that it writes nothing late. */
export function takeTurn<T>(turns: PQueue, work: () => Promise<T>, signal: AbortSignal): Promise<T> {
  let begun: Promise<T> | undefined;
  return turns.add(() => (begun = work()), { signal }).finally(() => begun?.catch(() => {}));
}
