import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseToml } from 'smol-toml';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import type { Command } from '#shared/catalogue/orientation';
import { tempFolder } from '../support/files';
import { homeVariables } from '../support/home';
import { type Served, serve } from '../support/processes';

const home = tempFolder();
const elsewhere = tempFolder();
let app: Served;

beforeAll(async () => {
  app = await serve(home.file('my trader’s data.db'), homeVariables(home.path));
});
afterAll(async () => {
  await app.stop();
  home.remove();
  elsewhere.remove();
});

it.each([
  ['claude-desktop', JSON.parse, 'mcpServers', 'core'],
  ['claude-code', JSON.parse, 'mcpServers', 'all'],
  ['codex', parseToml, 'mcp_servers', 'core'],
  ['gemini', JSON.parse, 'mcpServers', 'core'],
  ['cursor', JSON.parse, 'mcpServers', 'core'],
  ['vscode', JSON.parse, 'servers', 'core'],
] as const)(
  '%s’s configuration starts as written, from another folder with no PATH',
  async (id, parse, key, profile) => {
    const { clients, profiles } = await app.call('get_agent_setup', {});
    const offered = clients.find((client) => client.id === id);
    expect(offered?.recommended_profile).toBe(profile);
    const { changed } = await app.call('add_to_agent', { client: id, profile });
    const written = readFileSync(changed[0]?.path ?? '', 'utf8');
    expect(written).toBe(offered?.configurations[profile]);

    const { command, args, env }: Command = parse(written)[key].countersign;
    expect([command, args[0] ?? ''].map(isAbsolute)).toEqual([true, true]);
    const client = new Client({ name: id, version: '1' });
    const bare = { ...homeVariables(elsewhere.path), PATH: '' };
    await client.connect(new StdioClientTransport({ command, args, env: { ...bare, ...env }, cwd: elsewhere.path }));
    onTestFinished(() => client.close());
    expect((await client.listTools()).tools).toHaveLength(profiles.find((one) => one.profile === profile)?.tools ?? 0);
    expect((await client.callTool({ name: 'get_briefing' })).structuredContent).toMatchObject({
      clients: expect.arrayContaining([expect.objectContaining({ name: id, profile })]),
    });
  },
);

it.each([
  ['codex-mcp-client', false],
  ['claude-code', true],
])('%s is given a chart’s picture, with structured content: %s', async (name, structured) => {
  const { clients } = await app.call('get_agent_setup', {});
  const client = new Client({ name, version: '1' });
  await client.connect(
    new StdioClientTransport(JSON.parse(clients[0]?.configurations.core ?? '').mcpServers.countersign),
  );
  onTestFinished(() => client.close());
  const chart = await client.callTool({ name: 'render_chart', arguments: { symbol: 'EURUSD', timeframe: 'H1' } });
  expect(chart.content).toMatchObject([{ text: expect.stringContaining('EURUSD') }, { type: 'image' }]);
  expect('structuredContent' in chart).toBe(structured);
  expect(await client.callTool({ name: 'get_briefing' })).toHaveProperty('structuredContent');
});
