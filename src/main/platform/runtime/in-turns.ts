import { setImmediate as nextTurn } from 'node:timers/promises';

/** Does long work a slice at a time, so that orders and protections run in between. */
export async function inTurns<T>(
  items: readonly T[],
  size: number,
  work: (some: T[], doneBefore: number) => void,
): Promise<void> {
  for (let start = 0; start < items.length; start += size) {
    // Before the first slice too, since gathering that many items has taken a turn already.
    if (items.length > size) await nextTurn();
    work(items.slice(start, start + size), start);
  }
}
