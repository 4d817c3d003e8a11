import type { ServerResponse } from 'node:http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { HostedKind } from '#shared/catalogue/providers';
import { MODEL_ENV, startModelServer } from '../../../../tests/support/model-server';
import { startRig } from '../../../../tests/support/rig';
import { startSite } from '../../../../tests/support/site';
import { withBoundsInWords } from './answer-form';
import { failureOfConnection } from './diagnose';

const answering = (status: number, body: object) => (response: ServerResponse) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

const webPage = (status: number) => (response: ServerResponse) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end('<!doctype html><title>Chat</title>');

/** What Test and Read models say of a server. */
async function verdicts(
  respond: (response: ServerResponse) => unknown,
  kind: HostedKind = 'compatible',
  scheme = 'http',
) {
  const site = await startSite((_request, response) => respond(response));
  onTestFinished(site.close);
  const { trader } = await startRig({ env: MODEL_ENV });
  const connection = { kind, base_url: site.origin.replace('http', scheme), key_variable: 'TEST_MODEL_KEY' };
  const { provider } = await trader('save_provider', { ...connection, name: 'Mine', model: 'm' });
  const { attempt } = await trader('test_provider', { provider_id: provider.id });
  const listing = await trader('list_provider_models', connection).catch((error: Error) => error.message);
  return { ...attempt, listing, address: connection.base_url };
}

describe('a wrong address is named as the cause', () => {
  it.each([
    ['no /v1', (response: ServerResponse) => response.writeHead(404).end('404 page not found')],
    ['LM Studio without /v1', answering(200, { error: 'Unexpected endpoint or method. (POST /chat/completions)' })],
    ['a web page', webPage(200)],
    ['a web page that takes no posts', webPage(405)],
  ])('for %s', async (_name, respond) => {
    const { failure, message, listing, address } = await verdicts(respond);
    expect(failure).toBe('bad_address');
    for (const said of [message, listing]) expect(said).toContain(`try ${address}/v1.`);
  });

  it('for https to a plain server, without OpenSSL’s words', async () => {
    const { message, listing, address } = await verdicts(webPage(200), 'compatible', 'https');
    const words = `has a wrong address. ${address} makes no secure connection. A server on this PC usually starts with http://.`;
    expect([message, listing]).toEqual([`Mine ${words}`, `OpenAI-compatible ${words}`]);
  });

  it('for a redirect', async () => {
    const { message } = await verdicts((response) => response.writeHead(308, { location: '/v1' }).end());
    expect(message).toContain('leads to another address');
  });

  it.each([
    ['DEPTH_ZERO_SELF_SIGNED_CERT', 'https://a/v1 has a certificate that this PC does not trust.'],
    ['ENOTFOUND', 'The host of https://a/v1 was not found.'],
    ['ECONNREFUSED', 'Nothing answers at https://a/v1.'],
  ])('for %s', (code, message) => {
    const error = new TypeError('fetch failed', { cause: Object.assign(new Error(), { code }) });
    expect(failureOfConnection('https://a/v1', error).message).toBe(message);
  });

  it('but not for a model that the server lacks, or a fault that a gateway sends with status 200', async () => {
    const missing = await verdicts(answering(404, { error: { message: "model 'm' not found" } }));
    expect(missing.message).toBe("Mine rejected the request. model 'm' not found");
    const late = await verdicts(answering(200, { error: { code: 502, message: 'Upstream failed' } }));
    expect(late).toMatchObject({ failure: 'server_error', message: expect.stringContaining('Upstream failed') });
  });
});

it.each([
  ['google', { error: { code: 400, message: 'API key not valid.', status: 'INVALID_ARGUMENT' } }],
  ['xai', { code: 'Client specified an invalid argument', error: 'Incorrect API key provided: sk***60.' }],
] as const)('a wrong key that %s answers with 400 is a wrong key', async (kind, body) => {
  const listing = expect.stringContaining('has no working key');
  expect(await verdicts(answering(400, body), kind)).toMatchObject({ failure: 'bad_key', listing });
});

it('an Ollama with no models lists none', async () => {
  expect((await verdicts(answering(200, { object: 'list', data: null }))).listing).toEqual({ models: [] });
});

async function start(kind: HostedKind = 'compatible') {
  const server = await startModelServer();
  onTestFinished(server.close);
  const rig = await startRig({ env: MODEL_ENV });
  const provider_id = (await rig.trader('save_provider', server.provider(kind))).provider.id;
  return { ...rig, server, provider_id };
}

it('Test finds the strictest format that a server takes, each time, and reads a fenced answer', async () => {
  const { trader, server, provider_id } = await start();
  for (const taken of ['text', 'json_object', 'json_schema']) {
    server.always(({ body }) =>
      [taken, 'text'].includes(body.response_format?.type ?? 'text')
        ? { text: '```json\n{"ready": true}\n```' }
        : { status: 400 },
    );
    expect(await trader('test_provider', { provider_id })).toMatchObject({ attempt: { failure: null }, format: taken });
  }
  expect((await trader('get_provider_health', {})).health).toMatchObject([{ calls: 3, failures: 0 }]);
});

it('Gemini is asked again after its retryDelay, and a fenced analysis is read', async () => {
  const { trader, server, clock } = await start('google');
  const details = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '17.5s' }];
  const error = { code: 429, message: 'Quota exceeded.', status: 'RESOURCE_EXHAUSTED', details };
  server.next({ status: 429, body: { error } }, { text: '```json\n{"analysis": "It ranges."}\n```' });
  const { preparation_package } = await trader('create_preparation_package', {
    name: 'Daily',
    symbol: 'EURUSD',
    timeframes: [{ timeframe: 'H1', bars: 3 }],
  });
  const wanted = { preparation_package_id: preparation_package.id };
  await trader('generate_preparation', wanted);
  const until = (holds: () => Promise<unknown>) => vi.waitUntil(holds, { timeout: 20_000, interval: 5 });
  await until(async () => (await trader('get_provider_health', {})).health[0]?.calls === 1);
  await clock.advance(17_499);
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(server.requests).toHaveLength(1);
  await clock.advance(1);
  await until(async () => JSON.stringify(await trader('get_preparation_package', wanted)).includes('It ranges.'));
});

it('a schema’s bounds become words, and a field that is named like one stays', () => {
  const properties = {
    type: { type: 'string', maxLength: 2000, description: 'A note' },
    maximum: { type: 'integer', minimum: 1, maximum: Number.MAX_SAFE_INTEGER },
  };
  expect(withBoundsInWords({ type: 'object', properties }).properties).toEqual({
    type: { type: 'string', description: 'A note; maxLength 2000' },
    maximum: { type: 'integer', description: 'minimum 1' },
  });
});
