import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** Thrown by a terminal, it makes the package's call return None with this `last_error`. */
export class LastError extends Error {
  readonly code: number;
  constructor(code: number, text: string) {
    super(text);
    this.code = code;
  }
}

/** A terminal's end of the pipe from the stand-in `MetaTrader5` module, which finds it through `path`. */
export async function openPipe<Name extends string>(folder: string, answer: (name: Name, args: unknown[]) => unknown) {
  async function replyTo(line: string) {
    const [name, ...args] = JSON.parse(line) as [Name, ...unknown[]];
    try {
      return { result: await answer(name, args) };
    } catch (error) {
      if (error instanceof LastError) return { error: [error.code, error.message] };
      throw error;
    }
  }

  const sockets = new Set<Socket>();
  const listener = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    createInterface(socket)
      .on('line', async (line) => socket.write(`${JSON.stringify(await replyTo(line))}\n`))
      .on('error', () => {});
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const path = join(folder, 'terminal64.exe');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, String((listener.address() as AddressInfo).port));

  function hangUp(): void {
    for (const socket of sockets) socket.destroy();
  }

  return {
    path,
    hangUp,
    attached: () => sockets.size,
    async close(): Promise<void> {
      hangUp();
      await new Promise((resolve) => listener.close(resolve));
    },
  };
}
