import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { platform, tmpdir } from 'node:os';
import { join } from 'node:path';
import split from 'split2';
import { z } from 'zod';
import { type ErrorCode, messageOf, type Outcome } from '#shared/errors';
import {
  type InstanceCard,
  instanceCardPath,
  MAX_CALL_BYTES,
  PIPE_VERSION,
  type PipeReply,
  type PipeRequest,
  PROFILES,
  type Shown,
} from '#shared/pipe';
import type { Clients } from '../onboarding/clients';
import { agent, type Caller, commandLine } from './callers';
import type { Dispatch } from './dispatch';
import { newSecret, sameSecret } from './secrets';

const MAX_CALLS_IN_FLIGHT = 256;

const id = z.number();
const requestSchema: z.ZodType<PipeRequest> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('hello'),
    id,
    version: z.number(),
    secret: z.string(),
    role: z.enum([...PROFILES, 'command']),
    client: z.string(),
  }),
  z.object({
    type: z.literal('call'),
    id,
    operation: z.string(),
    input: z.unknown().default({}),
    canConfirm: z.boolean().optional(),
  }),
  z.object({ type: z.literal('answer'), id, confirmed: z.boolean() }),
  z.object({ type: z.literal('cancel'), id }),
  z.object({ type: z.literal('show'), id, port: z.number().optional() }),
]);

interface Needs {
  databasePath: string;
  dispatch: Dispatch;
  clients: Clients;
  show(port: number | undefined): Promise<Shown>;
}

const failure = (code: ErrorCode, message: string): Outcome => ({ error: { code, message } });

function serve(socket: Socket, secret: string, { dispatch, clients, show }: Needs): void {
  const calls = new Map<number, AbortController>();
  const questions = new Map<number, (confirmed: boolean) => void>();
  let caller: Caller | null = null;

  const send = (reply: PipeReply) => socket.writable && socket.write(`${JSON.stringify(reply)}\n`);

  const confirmerFor = (id: number, signal: AbortSignal) => (question: string) =>
    new Promise<boolean>((resolve) => {
      if (signal.aborted) return resolve(false);
      signal.addEventListener('abort', () => resolve(false));
      questions.set(id, resolve);
      send({ id, question });
    }).finally(() => questions.delete(id));

  function greet(hello: Extract<PipeRequest, { type: 'hello' }>): Outcome {
    if (caller || !sameSecret(hello.secret, secret)) return failure('unauthorized', 'The handshake was refused.');
    if (hello.version !== PIPE_VERSION) {
      return failure(
        'conflict',
        'This program and the running app are different versions of Countersign. Restart both.',
      );
    }
    caller = hello.role === 'command' ? commandLine : agent(hello.client, hello.role);
    if (hello.role !== 'command') socket.once('close', clients.join(caller.actor, hello.role));
    return { result: {} };
  }

  async function answer(request: Exclude<PipeRequest, { type: 'cancel' | 'answer' }>): Promise<Outcome> {
    if (request.type === 'hello') return greet(request);
    if (!caller) return failure('unauthorized', 'The handshake comes first.');
    if (request.type === 'show') {
      return caller === commandLine
        ? { result: await show(request.port) }
        : failure('forbidden', 'Agents cannot open the app.');
    }
    if (calls.size >= MAX_CALLS_IN_FLIGHT)
      return failure('rate_limited', `${calls.size} calls are unanswered, which is the limit.`);
    const cancelled = new AbortController();
    calls.set(request.id, cancelled);
    const confirm = request.canConfirm ? confirmerFor(request.id, cancelled.signal) : undefined;
    return dispatch(caller, request.operation, request.input, cancelled.signal, confirm).finally(() =>
      calls.delete(request.id),
    );
  }

  socket
    .on('error', () => socket.destroy())
    .on('close', () => {
      for (const call of calls.values()) call.abort();
    })
    .pipe(split((line) => requestSchema.parse(JSON.parse(line)), { maxLength: 2 * MAX_CALL_BYTES }))
    .on('error', () => socket.destroy())
    .on('data', async (request: PipeRequest) => {
      if (request.type === 'cancel') return calls.get(request.id)?.abort();
      if (request.type === 'answer') return questions.get(request.id)?.(request.confirmed);
      const outcome = await answer(request).catch((error: unknown) => failure('internal', messageOf(error)));
      send({ id: request.id, ...outcome });
    });
}

/**
 * Listens for relays and the command line. The socket is in a folder that only this user can enter. A Windows
 * pipe has no folder, so its name is random, and on every system the handshake needs the secret from the card.
 */
export async function listenOnPipe(needs: Needs) {
  const folder = platform() === 'win32' ? null : mkdtempSync(join(tmpdir(), 'countersign-'));
  const card: InstanceCard = {
    pid: process.pid,
    socket: folder ? join(folder, 'app.sock') : `\\\\.\\pipe\\countersign-${randomUUID()}`,
    secret: newSecret(),
  };
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    serve(socket, card.secret, needs);
  });
  await once(server.listen(card.socket), 'listening');

  const cardPath = instanceCardPath(needs.databasePath);
  writeFileSync(`${cardPath}.new`, JSON.stringify(card), { mode: 0o600 });
  renameSync(`${cardPath}.new`, cardPath);

  return {
    connections: () => sockets.size,
    close(): void {
      rmSync(cardPath, { force: true });
      server.close();
      for (const socket of sockets) socket.destroy();
      if (folder) rmSync(folder, { recursive: true, force: true });
    },
  };
}
