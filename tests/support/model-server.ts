import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import type { Arguments } from '#shared/catalogue';
import type { HostedKind } from '#shared/catalogue/providers';
import { type Body, type Ending, WIRES } from './model-wire';

export const MODEL_KEY = 'sk-test-4f9a1c7e52b8d360';

/** Give the app this environment, and `server.provider()` finds its key. */
export const MODEL_ENV = { COUNTERSIGN_OFFLINE: '1', COUNTERSIGN_KEYRING: 'off', TEST_MODEL_KEY: MODEL_KEY };

interface ModelRequest {
  kind: HostedKind;
  /** Every string in the request, so the system prompt and the prompt too. */
  text: string;
  body: Body;
}

/** `change` edits the answer's body before it is sent. `body` replaces an error's. */
export type ModelReply =
  | (({ json: unknown } | { text: string; ending?: Ending }) & { change?(answer: Body): unknown })
  | { status: number; retryAfter?: number; body?: object }
  | { drop: true };

type Script = ModelReply | ((request: ModelRequest) => ModelReply | Promise<ModelReply>);

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/** Speaks each provider's wire format under /KIND, on loopback. Its errors repeat the key, as careless servers do. */
export async function startModelServer({ record = true } = {}) {
  const requests: ModelRequest[] = [];
  const queue: Script[] = [];
  let usual: Script = { status: 400 };

  async function respond(request: IncomingMessage, response: ServerResponse) {
    const [, kind, path = ''] = /^\/(\w+)([^?]*)/.exec(request.url ?? '') ?? [];
    const wire = WIRES[kind as HostedKind];
    const send = (status: number, body: object, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    if (!wire) return send(404, {});
    const key = wire.keyOf(request.headers);
    if (key !== MODEL_KEY) return send(401, wire.error(401, `Incorrect API key provided: ${key}`));
    if (request.method === 'GET' && path === '/models') return send(200, wire.models);
    if (!wire.path.test(path)) return send(404, wire.error(404, 'No such route'));
    const body = JSON.parse(await readText(request));
    const objection = wire.objection(body, request.headers);
    if (objection) return send(400, wire.error(400, objection));

    const seen = { kind: kind as HostedKind, text: stringsIn(body).join('\n'), body };
    if (record) requests.push(seen);
    const script = queue.shift() ?? usual;
    const reply = typeof script === 'function' ? await script(seen) : script;
    if ('drop' in reply) return response.destroy();
    if (!('status' in reply)) {
      const { text, ending = 'stop' } = 'json' in reply ? { text: JSON.stringify(reply.json) } : reply;
      const answer = wire.answer(text, ending, body);
      reply.change?.(answer);
      return send(200, answer);
    }
    const headers = reply.retryAfter === undefined ? {} : { 'retry-after': reply.retryAfter };
    return send(reply.status, reply.body ?? wire.error(reply.status, `Status ${reply.status} for key ${key}`), headers);
  }

  const server = createServer(respond).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    origin,
    requests,
    /** Queues replies, each used once. */
    next: (...replies: Script[]) => void queue.push(...replies),
    /** The reply while none is queued. */
    always(reply: Script) {
      usual = reply;
    },
    /** The arguments of `save_provider`. A call costs 0.006 USD. */
    provider: (kind: HostedKind = 'compatible'): Arguments<'save_provider'> => ({
      kind,
      name: `Test ${kind}`,
      model: 'test-model',
      base_url: `${origin}/${kind}`,
      key_variable: 'TEST_MODEL_KEY',
      input_usd_per_million: 3,
      output_usd_per_million: 15,
    }),
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
