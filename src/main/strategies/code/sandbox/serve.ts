import { readSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '#shared/errors';
import { type Methods, type Reply, type Request, VITALS } from './protocol';

/** Shows the watchdog of a child that is waiting for work, or for a message to be written, that it is not stuck. */
const IDLE_BEAT_MS = 500;

export interface Allowance {
  stallMs: number;
  memoryMb: number;
}

/** The child's end of `startChild`: starts the watchdog, and answers calls one at a time. */
export function watchedChild(initial: Allowance) {
  const vitals = new Int32Array(new SharedArrayBuffer(12));
  const beat = (): void => void Atomics.add(vitals, VITALS.beat, 1);
  const send = (reply: Reply) => process.send?.(reply);
  let serving = 0;

  function allow({ stallMs, memoryMb }: Allowance): void {
    Atomics.store(vitals, VITALS.stallMs, stallMs);
    Atomics.store(vitals, VITALS.memoryMb, memoryMb);
  }

  allow(initial);
  new Worker(join(process.argv[1] as string, '../watchdog.child.js'), { workerData: vitals.buffer });
  setInterval(beat, IDLE_BEAT_MS);
  process.on('disconnect', () => process.exit());

  return {
    allow,
    beat,
    progress: (progress: number): void => void send({ id: serving, progress }),
    /** Fills `target` with the next bytes of the call's payload. */
    readPayload(target: Float64Array): void {
      for (let filled = 0; filled < target.byteLength; beat()) {
        const count = readSync(0, target, filled, target.byteLength - filled, null);
        if (count === 0) throw new Error('The app closed before it had sent the bars.');
        filled += count;
      }
    },
    serve(methods: Methods): void {
      process.on('message', ({ id, method, input }: Request) => {
        serving = id;
        beat();
        try {
          send({ id, result: methods[method]?.(input as never) });
        } catch (error) {
          send({ id, error: messageOf(error) });
        }
      });
    },
  };
}
