import childProcess, { type ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import timers, { setImmediate as settle } from 'node:timers/promises';

interface Sidecar {
  child: Child;
  isDead(): boolean;
}

interface Turn {
  sidecar: Sidecar;
  start(): void;
}

export type Turns = ReturnType<typeof takeTurns>;

/**
 * Lets one sidecar work at a time, in the order in which they were asked, so that a seed repeats. The adapter's
 * short pauses take no time. Until `close`, every process that is started is taken for a sidecar.
 */
export function takeTurns() {
  const real = { spawn: childProcess.spawn, sleep: timers.setTimeout };
  const waiting: Turn[] = [];
  const pauses: (() => void)[] = [];
  let working: { sidecar: Sidecar; end(): void } | undefined;
  let isOwnerDead = () => false;

  function spawn(...args: Parameters<typeof real.spawn>): Child {
    const child = real.spawn(...args) as Child;
    const sidecar = { child, isDead: isOwnerDead };
    const write = child.stdin.write.bind(child.stdin);
    const endTurn = () => working?.sidecar === sidecar && working.end();
    child.stdin.write = (line) => waiting.push({ sidecar, start: () => write(line) }) > 0;
    child.stdout.on('data', (bytes) => String(bytes).endsWith('\n') && endTurn());
    return child.on('close', endTurn);
  }

  function install(spawner: unknown, sleep: unknown): void {
    Object.assign(childProcess, { spawn: spawner });
    Object.assign(timers, { setTimeout: sleep });
    syncBuiltinESMExports();
  }
  install(spawn, () => new Promise<void>((resume) => pauses.push(resume)));

  return {
    /** The next sidecar belongs to this run of the app, and gets no turn once that has crashed. */
    startingFor(isDead: () => boolean): void {
      isOwnerDead = isDead;
    },

    /** For a terminal that may keep its sidecar waiting. The others go on meanwhile. */
    async waitFor<T>(answer: T | Promise<T>): Promise<T> {
      const { sidecar, end } = working as NonNullable<typeof working>;
      end();
      const value = await answer;
      await new Promise<void>((start) => waiting.push({ sidecar, start }));
      return value;
    },

    async settle(): Promise<void> {
      for (await settle(); waiting.length + pauses.length > 0; await settle()) {
        const turn = waiting.shift();
        if (!turn) pauses.shift()?.();
        else if (!turn.sidecar.child.killed && !turn.sidecar.isDead()) {
          await new Promise<void>((end) => {
            working = { sidecar: turn.sidecar, end };
            turn.start();
          });
        }
      }
    },

    close: () => install(real.spawn, real.sleep),
  };
}
