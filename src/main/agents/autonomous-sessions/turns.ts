import { setImmediate as nextTurn } from 'node:timers/promises';

export type TakeTurn = () => Promise<void>;

/** One bar's close wakes many sessions. Each takes its own turn of the event loop, so a card never waits for all. */
export function createTurns(): TakeTurn {
  let lastTurn: Promise<void> = Promise.resolve();
  return () => {
    lastTurn = lastTurn.then(() => nextTurn());
    return lastTurn;
  };
}
