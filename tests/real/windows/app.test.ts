// One Windows user's first day, in order: each test goes on from where the last one left her.
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parse } from 'smol-toml';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import type { Command } from '#shared/catalogue/orientation';
import { THREAD_FROM_BYTES } from '../../../src/main/markets/prices/import/read-in-background';
import { connectStandIn } from '../../mt5/connection';
import { startTerminal } from '../../mt5/terminal';
import { exportedBars } from '../../support/files';
import { type Call, smallEntry } from '../../support/processes';
import { DATABASE, endOf, INSTALL_DIR, type InstalledApp, installApp } from './installed-app';
import { RUNTIMES, WHEELS } from './programs';
import { HOME, NODE, onDriveZ, PYTHON, startWindows, type Windows } from './wine';

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });
const PATIENT = { timeout: 600_000, interval: 500 };
const CODEX = `${HOME}\\.codex\\config.toml`;

let windows: Windows;
let installed: InstalledApp;
let app: Awaited<ReturnType<InstalledApp['serve']>>;

beforeAll(async () => {
  windows = await startWindows();
  installed = installApp(windows);
  app = await installed.serve({
    WINEPATH: onDriveZ(RUNTIMES.folder),
    PIP_NO_INDEX: '1',
    PIP_FIND_LINKS: onDriveZ(WHEELS.files),
    PIP_COMPILE: 'false',
  });
});
afterAll(() => windows?.close());

function put(path: string, text: string): string {
  mkdirSync(dirname(windows.file(path)), { recursive: true });
  writeFileSync(windows.file(path), text);
  return path;
}

const read = (path: string) => readFileSync(windows.file(path), 'utf8');
const codexEntry = () => (parse(read(CODEX)).mcp_servers as unknown as { countersign: Command }).countersign;
const history = async () => (await app.call('list_history', {})).history.map(({ symbol }) => symbol).sort();

/** Starts the relay as Codex would. The call that starts the app is repeated, since a slow machine outlasts it. */
async function startCodex() {
  const agent = await installed.connectAgent(codexEntry());
  await vi.waitFor(() => agent.call('get_briefing', {}), PATIENT);
  app = await installed.serve();
  return agent;
}

async function proposeAndApprove(agent: Call, session: string) {
  const { request_id, status } = await agent('execute_trade', {
    ...(await smallEntry(agent, session)),
    wait_seconds: 0,
  });
  expect(status).toBe('awaiting_approval');
  expect((await agent('list_positions', {})).positions).toEqual([]);
  await app.call('decide_trade_request', { request_id, decision: 'approve' });
  await expect.poll(async () => (await agent('get_trade_request', { request_id })).status, PATIENT).toBe('done');
}

it('runs as on Windows, from and in a folder with a space and accents', async () => {
  expect(await app.call('get_capabilities', {})).toMatchObject({ platform: 'win32' });
  expect(existsSync(windows.file(DATABASE))).toBe(true);
  expect(installed.card().socket).toMatch(/^\\\\\.\\pipe\\countersign-/);
  expect(await (await fetch(app.origin)).text()).toContain('<title>Countersign</title>');
  expect((await app.call('self_test', {})).checks.filter(({ ok }) => !ok)).toEqual([]);
});

it('connects agents through their Windows files, and keeps what those held', async () => {
  const claude = [
    `${HOME}\\AppData\\Roaming\\Claude\\claude_desktop_config.json`,
    `${HOME}\\AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude\\claude_desktop_config.json`,
  ].map((path) => put(path, '\uFEFF{\r\n  "mcpServers": { "other": { "command": "other.exe" } }\r\n}\r\n'));
  put(CODEX, '# Mine\r\nmodel = "mine"\r\n');
  const ours = {
    command: NODE,
    args: [`${INSTALL_DIR}\\out\\main\\mcp-server.js`, '--profile', 'core'],
    env: { COUNTERSIGN_DB_PATH: DATABASE },
  };

  const { changed } = await app.call('add_to_agent', { client: 'claude-desktop', profile: 'core' });
  expect(changed.map(({ path }) => path)).toEqual(claude);
  for (const path of claude)
    expect(JSON.parse(read(path).trim()).mcpServers).toEqual({ other: { command: 'other.exe' }, countersign: ours });

  await app.call('add_to_agent', { client: 'codex', profile: 'core' });
  expect(codexEntry()).toMatchObject(ours);
  expect(read(CODEX)).toContain('# Mine\r\nmodel = "mine"\r\n');
  expect(read(CODEX)).not.toMatch(/[^\r]\n/);
});

it('imports through the command and through a thread, and backtests in child processes', async () => {
  const small = put(`${HOME}\\Téléchargements\\cours du jour.csv`, exportedBars([1.3, 1.31]));
  expect(await installed.command('import', small, '--symbol', 'GBPUSD')).toMatchObject({ code: 0 });

  const large = exportedBars(Array(80_000).fill(1.1), { minutes: 1 });
  expect(large.length).toBeGreaterThan(THREAD_FROM_BYTES);
  const path = put(`${HOME}\\Téléchargements\\année.csv`, large);
  const { job_id } = await app.call('start_import', { path, symbol: 'AUDUSD' });
  expect(await endOf(app.call, job_id)).toMatchObject({ state: 'done' });
  expect(await history()).toEqual(['AUDUSD', 'GBPUSD']);

  const wish = { strategy_id: 'str_ema-cross', symbol: 'EURUSD', timeframe: 'H4', wait_seconds: 0 } as const;
  const { backtest } = await app.call('run_backtest', wish);
  const result = async () => (await app.call('get_backtest', { backtest_id: backtest.id })).backtest;
  await expect.poll(async () => (await result()).state, PATIENT).not.toBe('running');
  expect(await result()).toMatchObject({ state: 'done', error: null });
});

it('sets up Python with MetaQuotes’ wheel, and says what to do when there is no terminal', async () => {
  const { job_id } = await app.call('install_python', {});
  expect(await endOf(app.call, job_id)).toMatchObject({ state: 'done', error: null });
  expect(readdirSync(windows.file(`${HOME}\\.countersign\\python\\Lib\\site-packages\\MetaTrader5`))).toContain(
    '_core.cp312-win_amd64.pyd',
  );

  // The package drops its own explanation when the path has letters outside the code page.
  for (const folder of ['C:\\Program Files\\MetaTrader 5', `${HOME}\\Терминал`]) {
    await expect(app.call('probe_terminal', { path: folder })).rejects.toThrow(
      `No terminal could be started at ${folder}\\terminal64.exe. Install MetaTrader 5, or correct the path`,
    );
  }
});

it('restores a backup after the app was killed, and starts halted', async () => {
  const { backup } = await app.call('back_up_now', {});
  await smallEntry(app.call, 'After the backup');
  expect(await installed.command('restore', backup.name)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Countersign is running'),
  });
  await app.call('restore_backup', { name: backup.name });
  await app.kill();

  app = await installed.serve();
  expect((await app.call('list_sessions', {})).sessions).toEqual([]);
  expect(await history()).toEqual(['AUDUSD', 'GBPUSD']);
  expect((await app.call('get_halt', {})).halt).not.toBeNull();
  await app.call('lift_halt', {});
  await app.kill();
});

it('ending a tree, as these tests do it, does reach a child that is merely detached', async () => {
  const script =
    "console.log(child_process.spawn(process.execPath, ['-e', 'setInterval(Date, 1000)'], { detached: true }).pid)";
  const parent = await windows.start([NODE, '-e', script]);
  const child = Number.parseInt(String(await once(parent.stdout, 'data')), 10);
  expect(await windows.isRunning(child)).toBe(true);
  await windows.killTree(parent.pid);
  await expect.poll(() => windows.isRunning(child), PATIENT).toBe(false);
});

it('takes an agent’s order through the pipe to a fill, in an app that outlives the relay’s tree', async () => {
  const agent = await startCodex();
  await proposeAndApprove(agent.call, 'London open');
  const { pid } = installed.card();

  await agent.killWithDescendants();
  expect(await windows.isRunning(pid)).toBe(true);
  expect((await app.call('list_positions', {})).positions).toMatchObject([{ symbol: 'EURUSD', volume: 0.5 }]);
});

it('trades real money through a Windows Python, and warns that an agent started the app', async () => {
  const warnings = async () =>
    (await app.call('list_messages', {})).messages.filter(({ title }) => title.startsWith('Closing your agent'));
  const folder = 'C:\\Program Files\\Société MT5';
  const terminal = await startTerminal({ folder: windows.file(folder) });
  onTestFinished(terminal.close);
  const path = `${folder}\\terminal64.exe`;
  expect((await app.call('list_terminals', {})).terminals).toMatchObject([{ path }]);

  const command = [PYTHON, '-B', onDriveZ(`${import.meta.dirname}/../../mt5/with_stand_in.py`)];
  const { id } = await connectStandIn(app.call, terminal, { path, command, label: 'funded', make_default: true });
  const isOnline = async () => (await app.call('list_accounts', {})).accounts.find((one) => one.id === id)?.online;
  await expect.poll(isOnline, PATIENT).toBe(true);
  expect(await warnings()).toEqual([]);

  await app.call('halt_and_flatten', { close_positions: true });
  await app.call('lift_halt', {});
  await proposeAndApprove((await installed.connectAgent(codexEntry())).call, 'New York open');
  expect(terminal.sent()).toMatchObject([{ symbol: 'EURUSD', volume: 0.5 }]);
  expect(await warnings()).toHaveLength(1);
});
