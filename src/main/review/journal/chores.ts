import { setImmediate as nextTurn } from 'node:timers/promises';
import PQueue from 'p-queue';
import { AppError } from '#shared/errors';
import type { Log } from '../../platform/runtime/log';

export type Chores = ReturnType<typeof createChores>;

/** Record-keeping that needs a broker. One chore runs at a time, each in a turn of its own, so no order waits. */
export function createChores(log: Log) {
  const queue = new PQueue({ concurrency: 1 });
  return {
    /** Never rejects. A broker that cannot answer now is asked again at the next look. */
    add: (chore: () => Promise<unknown>): Promise<void> =>
      queue.add(async () => {
        await nextTurn();
        await chore().catch((err: unknown) => {
          if (!(err instanceof AppError)) log.error({ err }, 'The journal could not be kept up');
        });
      }),
    idle: () => queue.onIdle(),
  };
}
