import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import split from 'split2';
import { type Outcome, unwrap } from '#shared/errors';
import type { Confirm } from '#shared/mcp-backend';
import {
  type InstanceCard,
  instanceCardPath,
  MAX_CALL_BYTES,
  PIPE_VERSION,
  type PipeReply,
  type PipeRequest,
  type PipeRole,
  type Shown,
} from '#shared/pipe';

const APP_STOPPED: Outcome = {
  error: {
    code: 'unavailable',
    message:
      'The app stopped before it answered. After a trade call, look in list_trade_requests before you send it again.',
  },
};

const TOO_LARGE: Outcome = {
  error: { code: 'too_large', message: `The arguments are over the limit of ${MAX_CALL_BYTES} bytes.` },
};

export type PipeClient = Omit<ReturnType<typeof clientOn>, 'ask'>;

function clientOn(socket: Socket) {
  const unanswered = new Map<number, { answer(outcome: Outcome): void; confirm: Confirm | undefined }>();
  const send = (request: PipeRequest) => socket.write(`${JSON.stringify(request)}\n`);
  let lastId = 0;

  socket
    .on('error', () => socket.destroy())
    .on('close', () => {
      for (const { answer } of unanswered.values()) answer(APP_STOPPED);
    })
    .pipe(split(JSON.parse))
    .on('error', () => socket.destroy())
    .on('data', async ({ id, ...reply }: PipeReply) => {
      const call = unanswered.get(id);
      if ('question' in reply)
        send({ type: 'answer', id, confirmed: (await call?.confirm?.(reply.question)) ?? false });
      else call?.answer(reply);
    });

  async function ask(make: (id: number) => PipeRequest, signal?: AbortSignal, confirm?: Confirm): Promise<Outcome> {
    const id = ++lastId;
    const line = `${JSON.stringify(make(id))}\n`;
    if (Buffer.byteLength(line) > MAX_CALL_BYTES) return TOO_LARGE;
    if (!socket.writable) return APP_STOPPED;
    signal?.throwIfAborted();
    const cancel = () => send({ type: 'cancel', id });
    signal?.addEventListener('abort', cancel);
    socket.write(line);
    const outcome = await new Promise<Outcome>((answer) => unanswered.set(id, { answer, confirm }));
    unanswered.delete(id);
    signal?.removeEventListener('abort', cancel);
    return outcome;
  }

  return {
    ask,
    call: (operation: string, input: unknown, signal?: AbortSignal, confirm?: Confirm) =>
      ask((id) => ({ type: 'call', id, operation, input, canConfirm: confirm !== undefined }), signal, confirm),
    show: async (port?: number) => unwrap(await ask((id) => ({ type: 'show', id, port }))) as Shown,
    isOpen: () => socket.writable,
    close: () => void socket.destroy(),
  };
}

/** Connects to the app that runs on a database. Null when there is none; a refused handshake throws. */
export async function connectToApp(databasePath: string, role: PipeRole, client: string): Promise<PipeClient | null> {
  let card: InstanceCard;
  let socket: Socket;
  try {
    card = JSON.parse(await readFile(instanceCardPath(databasePath), 'utf8'));
    socket = connect(card.socket);
    await once(socket, 'connect');
  } catch {
    return null;
  }
  const pipe = clientOn(socket);
  const greeting = await pipe.ask((id) => ({
    type: 'hello',
    id,
    version: PIPE_VERSION,
    secret: card.secret,
    role,
    client,
  }));
  if (greeting === APP_STOPPED) return null;
  if ('error' in greeting) pipe.close();
  unwrap(greeting);
  return pipe;
}
