import { fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { AppError } from '#shared/errors';
import { MINUTE_MS } from '#shared/units';
import { LAST_WORDS, type Methods, type Reply } from './protocol';

const HEAP_MB = 768;
const DEFAULT_DEADLINE_MS = MINUTE_MS;
const KEPT_STDERR = 4000;

/** The strategy's own doing: it threw, looped or outgrew its memory. The message is written for its author. */
export class StrategyError extends AppError {
  constructor(message: string) {
    super('invalid_input', message);
  }
}

interface CallOptions {
  deadlineMs?: number;
  /** Written to the child's stdin, for the method to take with `readPayload`. */
  payload?: readonly ArrayBufferView[];
  onProgress?(share: number): void;
}

export interface Child<Api extends Methods> {
  call<Name extends keyof Api & string>(
    method: Name,
    input: Parameters<Api[Name]>[0],
    options?: CallOptions,
  ): Promise<ReturnType<Api[Name]>>;
  isAlive(): boolean;
  stop(): void;
}

/** A failed write means that the child is dying, and its `close` event will say why. */
const leaveToClose = () => {};

function causeOfDeath(stderr: string): Error {
  const lastWords = stderr.split('\n').find((line) => line.startsWith(LAST_WORDS));
  if (lastWords) return new StrategyError(lastWords.slice(LAST_WORDS.length));
  if (/out of memory|invalid (array length|size|table size)/i.test(stderr)) {
    return new StrategyError(
      `It used more than ${HEAP_MB} MB of memory and was stopped. Look for an array that only grows.`,
    );
  }
  return new AppError('internal', `The strategy's process ended unexpectedly. ${stderr.trim().slice(-500)}`.trim());
}

/** A process that inherits no environment, and is given nothing but messages. */
function startChild<Api extends Methods>(file: string, yields: boolean, onExit: () => void): Child<Api> {
  const child = fork(file, [], {
    env: { ELECTRON_RUN_AS_NODE: '1', TZ: 'UTC' },
    execArgv: [`--max-old-space-size=${HEAP_MB}`],
    serialization: 'advanced',
    stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
    // An app that a relay started has no console, so Windows would open one for each child.
    windowsHide: true,
  });
  const calls = new Map<number, PromiseWithResolvers<unknown> & CallOptions>();
  let lastId = 0;
  let stderr = '';
  let ended: Error | null = null;

  function end(why: Error): void {
    if (ended) return;
    ended = why;
    child.kill('SIGKILL');
    for (const { reject } of calls.values()) reject(why);
    onExit();
  }

  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    if (stderr.length < KEPT_STDERR) stderr += text;
  });
  if (yields)
    child.once(
      'spawn',
      () => child.exitCode === null && setPriority(child.pid as number, constants.priority.PRIORITY_BELOW_NORMAL),
    );
  child.stdin?.on('error', leaveToClose);
  child.on('error', (error) => end(new AppError('internal', `A strategy process failed: ${error.message}`)));
  child.on('close', () => end(causeOfDeath(stderr)));
  child.on('message', (reply: Reply) => {
    const call = calls.get(reply.id);
    if ('progress' in reply) call?.onProgress?.(reply.progress);
    else if ('error' in reply) call?.reject(new StrategyError(reply.error));
    else call?.resolve(reply.result);
  });

  return {
    async call(method, input, { deadlineMs = DEFAULT_DEADLINE_MS, onProgress, payload = [] } = {}) {
      if (ended) throw ended;
      const id = ++lastId;
      const call = { ...Promise.withResolvers<unknown>(), onProgress };
      const tooLong = `It had not finished after ${deadlineMs / MINUTE_MS} min and was stopped.`;
      const deadline = setTimeout(() => end(new StrategyError(tooLong)), deadlineMs);
      calls.set(id, call);
      child.send({ id, method, input }, leaveToClose);
      for (const { buffer, byteOffset, byteLength } of payload)
        child.stdin?.write(new Uint8Array(buffer, byteOffset, byteLength));
      try {
        return (await call.promise) as ReturnType<Api[typeof method]>;
      } finally {
        clearTimeout(deadline);
        calls.delete(id);
      }
    },
    isAlive: () => ended === null,
    stop: () => end(new AppError('unavailable', 'The strategy’s process was stopped.')),
  };
}

export type Children = ReturnType<typeof createChildren>;

/** Starts the built `NAME.child.ts` files, and ends those that are left when the app closes. */
export function createChildren(installDir: string) {
  const running = new Set<{ stop(): void }>();
  let closed = false;
  return {
    /** One that `yields` gives way to the app and to the trader's terminal. */
    start<Api extends Methods>(name: 'compiler' | 'sandbox', { yields = false } = {}): Child<Api> {
      if (closed) throw new AppError('unavailable', 'The app is closing.');
      const child = startChild<Api>(join(installDir, 'out/main', `${name}.child.js`), yields, () =>
        running.delete(child),
      );
      running.add(child);
      return child;
    },
    close(): void {
      closed = true;
      for (const child of [...running]) child.stop();
    },
  };
}
