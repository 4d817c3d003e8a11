import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { Client as NewerClient, StreamableHTTPClientTransport as NewerHttp } from '@modelcontextprotocol/client';
import { StdioClientTransport as NewerStdio } from '@modelcontextprotocol/client/stdio';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { SCOPES } from '#shared/catalogue/access';
import { toolsOf } from '#shared/catalogue/tools';
import { tempFolder } from '../support/files';
import { bearer, connectWithKey, postTo, switchOnHttp } from '../support/http-clients';
import { COMMAND, connectAgent, environmentFor, ROOT, type Served, serve } from '../support/processes';

const folder = tempFolder();
const database = folder.file('app.db');
let app: Served;
let url: URL;
let key: string;

beforeAll(async () => {
  app = await serve(database);
  url = await switchOnHttp(app.call);
  ({ key } = await app.call('create_access_key', { name: 'Tests', scopes: [...SCOPES] }));
});
afterAll(async () => {
  await app.stop();
  folder.remove();
});

it('keeps the trader’s token and the agents’ keys to their own listeners', async () => {
  const attempts = [
    postTo(url, '/mcp', app.token),
    postTo(url, '/api/list_accounts', app.token),
    postTo(new URL(app.origin), '/api/list_accounts', key),
  ];
  expect((await Promise.all(attempts)).map(({ status }) => status)).toEqual([401, 401, 401]);
});

describe.each(['stdio', 'HTTP'])('over %s', (way) => {
  let client: Client;
  beforeAll(async () => {
    client = way === 'stdio' ? (await connectAgent(database)).client : await connectWithKey(url, key);
    return () => client.close();
  });

  it('serves the manual and the playbooks as resources', async () => {
    const { playbook } = await app.call('create_playbook', { name: `Read over ${way}`, setup: 'A pullback.' });
    const { resources } = await client.listResources();
    const read = async (name: string) =>
      (await client.readResource({ uri: resources.find((one) => one.name === name)?.uri ?? '' })).contents[0];
    expect(await read('safety.md')).toMatchObject({ text: readFileSync(`${ROOT}docs/safety.md`, 'utf8') });
    expect(await read(playbook.name)).toMatchObject({ text: expect.stringContaining(playbook.id) });
    await expect(client.readResource({ uri: 'countersign://docs/../README' })).rejects.toThrow(/no such resource/);
  });

  it('offers prompts that name only core tools', async () => {
    const core = toolsOf('core');
    const known = core.flatMap(({ name, inputSchema }) => [name, ...Object.keys(inputSchema.properties ?? {})]);
    const { prompts } = await client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual([
      'first_look',
      'virtual_session',
      'one_live_trade',
      'safe_handover',
    ]);
    for (const { name } of prompts) {
      const { content } = (await client.getPrompt({ name, arguments: { symbol: 'XAUUSD' } })).messages[0] ?? {};
      const named = (content as { text: string }).text.match(/\b[a-z]+(_[a-z]+)+\b/g) ?? expect.unreachable();
      expect(named.filter((word) => !known.includes(word))).toEqual([]);
    }
    expect(client.getInstructions()).toContain('get_briefing');
  });

  it('works with the newer client, which first asks for the newest protocol', async () => {
    const newer = new NewerClient({ name: 'Newer', version: '1' }, { versionNegotiation: { mode: 'auto' } });
    await newer.connect(
      way === 'stdio'
        ? new NewerStdio({ command: process.execPath, args: [COMMAND, 'mcp'], env: environmentFor(database) })
        : new NewerHttp(url, { requestInit: { headers: bearer(key) } }),
    );
    onTestFinished(() => newer.close());
    expect((await newer.listTools()).tools).toHaveLength(toolsOf('all').length);
    const { structuredContent } = await newer.callTool({ name: 'get_quote', arguments: { symbol: 'EURUSD' } });
    expect(structuredContent).toMatchObject({ symbol: 'EURUSD', bid: expect.any(Number) });
  });
});

describe('the protocol’s conformance suite', () => {
  // The suite cannot send a key, so this adds one. Any Host or Origin but its own goes through as it came.
  const proxy = createServer((incoming, outgoing) => {
    const own = `127.0.0.1:${incoming.socket.localPort}`;
    const headers = { ...JSON.parse(JSON.stringify(incoming.headers).replaceAll(own, url.host)), ...bearer(key) };
    const forwarded = request(url, { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    outgoing.on('close', () => forwarded.destroy());
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  beforeAll(async () => {
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    return () => proxy.close().closeAllConnections();
  });

  // The other scenarios call tools, resources and prompts that only the suite's own example server has.
  it.concurrent.each([
    'server-initialize',
    'ping',
    'tools-list',
    'tools-call-error',
    'resources-list',
    'prompts-list',
    'server-sse-multiple-streams',
    'dns-rebinding-protection',
  ])('passes %s', async (scenario) => {
    const suite = `${ROOT}node_modules/@modelcontextprotocol/conformance/dist/index.js`;
    const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
    const args = [suite, 'server', '--url', address, '--scenario', scenario];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: folder.path });
    expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  });
});
