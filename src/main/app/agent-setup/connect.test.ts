import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it, onTestFinished } from 'vitest';
import { person } from '#shared/actor';
import type { AgentClient } from '#shared/catalogue/connect';
import { tempFolder } from '../../../../tests/support/files';
import { startRig } from '../../../../tests/support/rig';
import { connectHandlers } from './handlers';

function put(path: string, text: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

async function atHome() {
  const home = tempFolder();
  onTestFinished(home.remove);
  const env = { COUNTERSIGN_OFFLINE: '1', HOME: home.path, USERPROFILE: home.path };
  const rig = await startRig({ env });
  async function setup(id: AgentClient) {
    const client = (await rig.trader('get_agent_setup', {})).clients.find((one) => one.id === id);
    return client?.files[0] ?? expect.unreachable();
  }
  return { ...rig, home, env, setup };
}

describe('merging into a client’s configuration', () => {
  it('keeps other servers, settings and comments, after a backup', async () => {
    const { trader, setup } = await atHome();
    const original = '{\n  // Mine\n  "servers": { "git": { "command": "git-mcp" }, },\n  "inputs": []\n}';
    const path = put((await setup('vscode')).path, original);
    const { changed } = await trader('add_to_agent', { client: 'vscode', profile: 'core' });
    expect(readFileSync(changed[0]?.backup ?? '', 'utf8')).toBe(original);
    const merged = readFileSync(path, 'utf8');
    expect(merged).toContain('// Mine');
    expect(parseJsonc(merged)).toMatchObject({
      inputs: [],
      servers: { git: { command: 'git-mcp' }, countersign: { type: 'stdio', args: ['--profile', 'core'] } },
    });
    expect(await setup('vscode')).toMatchObject({ state: 'current', profile: 'core' });
    expect((await trader('add_to_agent', { client: 'vscode', profile: 'core' })).changed).toEqual([]);

    await trader('remove_from_agent', { client: 'vscode' });
    expect(parseJsonc(readFileSync(path, 'utf8'))).toEqual(parseJsonc(original));
  });

  const OURS = '"countersign": { "command": "old" }';
  it.each([
    [
      'first',
      `\n  // A\n  ${OURS}, // B\n  /* C */\n  "git": {} // D\n`,
      '\n  // A\n   // B\n  /* C */\n  "git": {} // D\n',
    ],
    ['last', `\n  "git": {}, // A, a\n  // B\n  ${OURS}\n  // C\n`, '\n  "git": {} // A, a\n  // B\n  // C\n'],
    [
      'between',
      `\r\n  "a": {}, // A\r\n  ${OURS},\r\n  // B\r\n  "b": {}\r\n`,
      '\r\n  "a": {}, // A\r\n  // B\r\n  "b": {}\r\n',
    ],
    ['alone', `\n  // "off": {},\n  ${OURS} /* B */ ,\n`, '\n  // "off": {},\n   /* B */ \n'],
    ['before a comma on the next line', `\n  // A\n  ${OURS}\n  , "b": {}`, '\n  // A\n   "b": {}'],
  ])('removes our entry when it is %s, and no comment beside it', async (_place, before, after) => {
    const { trader, setup } = await atHome();
    const path = put((await setup('vscode')).path, `{"servers": {${before}}}`);
    await trader('remove_from_agent', { client: 'vscode' });
    expect(readFileSync(path, 'utf8')).toBe(`{"servers": {${after}}}`);
  });

  it('leaves Gemini CLI’s comments with the settings that they describe', async () => {
    const { trader, setup, home } = await atHome();
    const original = '{\n  "mcpServers": {\n    // Above\n    "git": {} // Beside\n  }\n}\n';
    const path = put(join(home.path, '.gemini/settings.json'), original);
    await trader('add_to_agent', { client: 'gemini', profile: 'core' });
    expect(await setup('gemini')).toMatchObject({ path, state: 'current' });
    expect(readFileSync(path, 'utf8')).toContain('// Above\n    "git": {} // Beside');
    await trader('remove_from_agent', { client: 'gemini' });
    expect(readFileSync(path, 'utf8')).toBe(original);
  });

  it.each([
    ['# About git\n\n[mcp_servers.git]\ncommand = "git-mcp"\n'],
    ['# [mcp_servers.off]\n# command = "off"\n\n# The end'],
  ])('keeps the comments that follow our table in Codex’s TOML: %j', async (rest) => {
    const { trader, setup } = await atHome();
    const path = put((await setup('codex')).path, `# Above\n[mcp_servers.countersign]\ncommand = "old"\n\n${rest}`);
    await trader('remove_from_agent', { client: 'codex' });
    expect(readFileSync(path, 'utf8').trim()).toBe(`# Above\n${rest}`.trim());
  });

  it('replaces an outdated entry in Codex’s TOML, and keeps what the trader added', async () => {
    const { trader, setup } = await atHome();
    const path = put(
      (await setup('codex')).path,
      'model = "mine" # why\n[mcp_servers.countersign]\ncommand = "old"\ntool_timeout_sec = 90\n' +
        '[mcp_servers.countersign.env]\nA = "1"\n# About git\n[mcp_servers.git]\ncommand = "git-mcp"\n',
    );
    expect((await setup('codex')).state).toBe('outdated');
    await trader('add_to_agent', { client: 'codex', profile: 'read' });
    const merged = readFileSync(path, 'utf8');
    expect(merged).toMatch(/# why\n# About git\n/);
    expect(parseToml(merged)).toMatchObject({
      model: 'mine',
      mcp_servers: {
        git: { command: 'git-mcp' },
        countersign: { command: process.execPath, tool_timeout_sec: 90, env: { A: '1' } },
      },
    });
    expect(await setup('codex')).toMatchObject({ state: 'current', profile: 'read' });
  });

  it.each([
    ['claude-code', '{\n"mcpServers": {', /line 2/],
    ['claude-desktop', '{ "mcpServers": [] }', /"mcpServers" is not an object/],
    ['cursor', '[]', /does not hold an object/],
    ['cursor', Buffer.from('\ufeff{}', 'utf16le'), /utf-8/],
    ['gemini', '{ "mcpServers": {}, }', /line 1/],
    ['codex', 'model = ', /Invalid TOML/],
    ['codex', '[mcp_servers]\ncountersign = { command = "old" }', /a table of its own/],
  ] as const)('refuses a file of %s that it cannot parse, and leaves it alone', async (client, text, message) => {
    const { trader, setup } = await atHome();
    const path = put((await setup(client)).path, text);
    await expect(trader('add_to_agent', { client, profile: 'all' })).rejects.toThrow(message);
    expect(readFileSync(path)).toEqual(Buffer.from(text));
    expect(readdirSync(dirname(path))).toHaveLength(1);
  });

  it('writes both of Claude Desktop’s Windows locations, or neither', async () => {
    const { home, env, app } = await atHome();
    const mcpServer = { command: 'C:\\Countersign.exe', args: [], env: {} };
    const { add_to_agent } = connectHandlers({ changes: app().changes, env, platform: 'win32', mcpServer });
    const context = { actor: person('window'), signal: new AbortController().signal };
    const add = async () => add_to_agent({ client: 'claude-desktop', profile: 'core' }, context);
    const name = 'Roaming/Claude/claude_desktop_config.json';
    const classic = put(join(home.path, 'AppData', name), '{}');
    const store = put(join(home.path, 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache', name), '{');

    await expect(add()).rejects.toThrow(/cannot be merged/);
    expect([readFileSync(classic, 'utf8'), existsSync(`${classic}.backup-1`)]).toEqual(['{}', false]);
    put(store, '\ufeff{}');
    await add();
    for (const path of [classic, store])
      expect(JSON.parse(readFileSync(path, 'utf8')).mcpServers.countersign.command).toBe(mcpServer.command);
  });
});

it('tests toasts by waiting for a press', async () => {
  const { trader, toasts, clock } = await startRig();
  const answered = trader('send_test_toast', {});
  toasts[0]?.press('I see it');
  expect(await answered).toEqual({ pressed: true });
  const ignored = trader('send_test_toast', {});
  await clock.advance(30_000);
  expect([await ignored, toasts[1]?.showing]).toEqual([{ pressed: false }, false]);
});
