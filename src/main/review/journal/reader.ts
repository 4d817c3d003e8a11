import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type Outcome, unwrap } from '#shared/errors';
import type { Log } from '../../platform/runtime/log';
import type { Queries } from './queries/queries';

export type Ask = <Name extends keyof Queries>(
  name: Name,
  ...given: Parameters<Queries[Name]>
) => Promise<ReturnType<Queries[Name]>>;

interface Needs {
  databasePath: string;
  installDir: string;
  log: Log;
}

/** Runs the heavy queries in a thread with a read-only connection, which starts when it is first needed. */
export function createReader({ databasePath, installDir, log }: Needs) {
  /** The thread answers in the order in which it is asked. */
  const waiting: ((outcome: Outcome) => void)[] = [];
  let worker: Worker | undefined;

  function start(): Worker {
    return new Worker(join(installDir, 'out/main/journal.child.js'), { workerData: databasePath })
      .on('message', (outcome: Outcome) => waiting.shift()?.(outcome))
      .on('error', (err) => log.error({ err }, 'The journal’s reader failed'))
      .on('exit', () => {
        worker = undefined;
        const message = 'The journal’s reader stopped before it answered. Try again.';
        for (const answer of waiting.splice(0)) answer({ error: { code: 'unavailable', message } });
      });
  }

  const ask: Ask = async (name, ...given) => {
    worker ??= start();
    worker.postMessage({ name, given });
    return unwrap(await new Promise<Outcome>((answer) => waiting.push(answer))) as never;
  };

  return { ask, close: async () => void (await worker?.terminate()) };
}
