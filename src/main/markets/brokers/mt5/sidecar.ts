import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import PQueue from 'p-queue';
import { SECOND_MS } from '#shared/units';
import type { Clock } from '../../../platform/runtime/clock';
import { type Failure, MISMATCH, NO_ANSWER, TerminalError } from './failures';
import type { Call, InOneTurn, Methods } from './protocol';

const ATTACH_TIMEOUT_MS = 60 * SECOND_MS;
const CALL_DEADLINE_MS = 20 * SECOND_MS;
/** Longer than the terminal's own waits, so that its answer is heard, and not our impatience. */
const DEADLINES_MS: Partial<Record<keyof Methods, number>> = {
  attach: ATTACH_TIMEOUT_MS + CALL_DEADLINE_MS,
  send: 200 * SECOND_MS,
  bars: 120 * SECOND_MS,
  ticks: 120 * SECOND_MS,
  deals: 60 * SECOND_MS,
};
const KEPT_STDERR_CHARS = 2000;

export interface Launch {
  /** The program and all its arguments. */
  command: string[];
  env: NodeJS.ProcessEnv;
  /** Of terminal64.exe, as the sidecar's Python sees it. */
  terminalPath: string;
  /** Should the terminal be closed, it is started on the data in its own folder. */
  portable?: boolean | undefined;
  /** Runs when the terminal says that the package's version does not suit it. */
  onMismatch?(): void;
}

type Reply = { id: number; result?: unknown; error?: Failure };

/** Wine and Python start-up scripts can print lines of their own. */
function parseReply(line: string): Reply | null {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

export type Sidecar = ReturnType<typeof startSidecar>;

/**
 * One Python process, attached to a terminal. The package blocks, so calls go one at a time, orders first.
 * Once it has ended or hung it is never used again. It refuses calls while the terminal is not on `login`.
 */
export function startSidecar(launch: Launch, login: string | null, deadlines: Clock) {
  const { command, env, terminalPath, portable = false } = launch;
  const [program = '', ...args] = command;
  const child = spawn(program, args, { env, windowsHide: true });
  const exited = new Promise<void>((resolve) => child.once('exit', () => resolve()).once('error', () => resolve()));
  const turns = new PQueue({ concurrency: 1 });
  let awaited: { id: number; settle(reply: Reply): void } | null = null;
  let lastId = 0;
  let endedBecause: string | null = null;
  let stderr = '';

  function end(message: string): void {
    endedBecause ??= message;
    child.stdin.destroy();
    child.kill('SIGKILL');
    awaited?.settle({ id: awaited.id, error: { kind: 'lost', code: 0, message: endedBecause } });
  }

  child.on('error', (error) => end(`The sidecar’s command ${program} could not be started: ${error.message}`));
  child.on('close', (code, signal) =>
    end(`The sidecar stopped. ${stderr.trim().split('\n').at(-1) || `It ended with ${signal ?? `code ${code}`}.`}`),
  );
  // Writing to a process that has gone fails, and `close` says why it went.
  child.stdin.on('error', () => {});
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-KEPT_STDERR_CHARS);
  });
  createInterface(child.stdout).on('line', (line) => {
    const reply = parseReply(line);
    if (reply && reply.id === awaited?.id) awaited?.settle(reply);
  });

  async function exchange(method: keyof Methods, params: unknown): Promise<unknown> {
    if (endedBecause !== null) throw new TerminalError({ kind: 'stopped', code: 0, message: endedBecause });
    return new Promise((resolve, reject) => {
      const deadlineMs = DEADLINES_MS[method] ?? CALL_DEADLINE_MS;
      // The package's wait for a terminal that it has just started takes no notice of the timeout that it is given.
      const silence = method === 'attach' ? NO_ANSWER : `The terminal was silent for ${deadlineMs / SECOND_MS} s.`;
      const cancel = deadlines.after(deadlineMs, () => end(silence));
      awaited = {
        id: ++lastId,
        settle({ result, error }) {
          cancel();
          awaited = null;
          if (!error) return resolve(result);
          const failure = new TerminalError(error, terminalPath);
          if (failure.fatal || method === 'attach') end(failure.message);
          reject(failure);
          if (error.code === MISMATCH) launch.onMismatch?.();
        },
      };
      child.stdin.write(`${JSON.stringify({ id: lastId, method, params, login })}\n`);
    });
  }

  const call: Call = (method, params) => turns.add(() => exchange(method, params)) as never;
  const inOneTurn: InOneTurn = (work) => turns.add(() => work(exchange as Call), { priority: 1 });

  // A failure to attach ends the sidecar, and so reaches every later call.
  call('attach', { path: terminalPath, timeout_ms: ATTACH_TIMEOUT_MS, portable }).catch(() => {});

  return {
    call,
    inOneTurn,
    hasEnded: (): boolean => endedBecause !== null,
    async stop(): Promise<void> {
      end('The connection to the terminal was closed.');
      await exited;
    },
  };
}
