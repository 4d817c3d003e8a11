import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { type Move, type Seen, WIRES } from './wires';

/** Yields tool calls, is handed each one's result, and returns its last words. */
export type Script = () => Generator<Move, string, string>;

/** Plays the script from its start against the results in the request, so that a program's side requests disturb nothing. */
function nextMove(script: Script, { results }: Seen): Move {
  try {
    const playing = script();
    let step = playing.next();
    for (const result of results) if (!step.done) step = playing.next(result);
    return step.done ? { say: step.value } : step.value;
  } catch (error) {
    return { say: `${error}, after: ${results.at(-1)}` };
  }
}

/** A model on loopback that follows a script, and keeps all that it was sent. */
export async function startScriptedModel(script: Script) {
  const requests: (Seen & { body: string; headers: string })[] = [];
  const server = createServer(async (request, response) => {
    const wire = WIRES.find(({ path }) => request.method === 'POST' && path.test(request.url ?? ''));
    if (!wire) return response.writeHead(404).end('{}');
    const body = await readText(request);
    const seen = wire.read(JSON.parse(body));
    requests.push({ ...seen, body, headers: JSON.stringify(request.headers) });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of wire.events(nextMove(script, seen), `call_${requests.length}`))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    offered: () => [...new Set(requests.flatMap(({ tools }) => tools))].sort(),
    heard: () => requests.map(({ body }) => body).join('\n'),
  };
}
