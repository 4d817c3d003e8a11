import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startSidecar } from '../../src/main/markets/brokers/mt5/sidecar';
import { systemClock } from '../../src/main/platform/runtime/clock';
import { tempFolder } from '../support/files';
import { addMt5Account, addTerminal } from '../support/mt5';
import { ROOT } from '../support/processes';
import { type Rig, startRig } from '../support/rig';
import { launchFor } from './bare-broker';
import { connectStandIn } from './connection';
import { pythonPath } from './terminal';

function files() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  function put(name: string, content: string | Buffer = ''): string {
    mkdirSync(dirname(folder.file(name)), { recursive: true });
    writeFileSync(folder.file(name), content);
    return folder.file(name);
  }
  return { ...folder, put };
}

async function install(rig: Rig) {
  const { job_id } = await rig.trader('install_python', {});
  expect(await rig.trader('install_python', {})).toEqual({ job_id });
  return (await rig.agent('get_job', { job_id, wait_seconds: 50 })).job;
}

describe('setting up', () => {
  it('finds terminals by their data folders, in Program Files and under Wine, and not MetaTrader 4', async () => {
    const { put, file } = files();
    const origin = (name: string, folder: string) =>
      put(`AppData/MetaQuotes/Terminal/${name}/origin.txt`, Buffer.from(`\ufeff${file(folder)}`, 'utf16le'));
    const elsewhere = put('Börse/terminal64.exe');
    const usual = put('Programs/FTMO MT5/terminal64.exe');
    put('Programs/MT4/terminal.exe');
    put('home/.mt5/drive_c/Program Files/MetaTrader 5/terminal64.exe');
    for (const [name, folder] of ['Börse', 'Programs/FTMO MT5', 'Programs/MT4', 'Removed'].entries())
      origin(`${name}`, folder);

    const env = { APPDATA: file('AppData'), ProgramFiles: file('Programs'), HOME: file('home') };
    const rig = await startRig({ env: { ...env, COUNTERSIGN_OFFLINE: '1' } });
    const { terminals } = await rig.agent('list_terminals', {});
    expect(Object.fromEntries(terminals.map(({ name, path }) => [name, path]))).toEqual({
      Börse: elsewhere,
      'FTMO MT5': usual,
      'MetaTrader 5': 'C:\\Program Files\\MetaTrader 5\\terminal64.exe',
    });
  });

  it('puts a terminal’s wrong switch into the self-test', async () => {
    // A relay that ends at once, so that its own check does not wait.
    const rig = await startRig({ mcpServer: { command: process.execPath, args: ['-e', ''], env: {} } });
    const { terminal } = await addMt5Account(rig, { name: 'Demo' });
    terminal.info.trade_allowed = false;
    expect((await rig.agent('self_test', {})).checks).toContainEqual(
      expect.objectContaining({ name: 'Demo: Algo Trading', ok: false, fix: expect.stringContaining('toolbar') }),
    );
  });

  it('names the command that installs Python when there is none', async () => {
    const rig = await startRig({ env: { PATH: files().path, COUNTERSIGN_OFFLINE: '1' } });
    expect(await install(rig)).toMatchObject({
      state: 'failed',
      error: { message: expect.stringContaining('winget install') },
    });
    await expect(rig.trader('probe_terminal', { path: 'C:\\MT5' })).rejects.toThrow(/Python is not set up/);
  });

  it('makes a private environment, and updates its package after a mismatch', { timeout: 400_000 }, async () => {
    const { put, file, path } = files();
    function publish(version: string): void {
      const about = `metatrader5-${version}.dist-info`;
      put(`${about}/METADATA`, `Metadata-Version: 2.1\nName: MetaTrader5\nVersion: ${version}\n`);
      put(`${about}/WHEEL`, 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n');
      put(`${about}/RECORD`);
      const zip = ['-m', 'zipfile', '-c', `metatrader5-${version}-py3-none-any.whl`, 'MetaTrader5.py', about];
      execFileSync(pythonPath(), zip, { cwd: path });
    }
    copyFileSync(join(ROOT, 'tests/mt5/MetaTrader5.py'), file('MetaTrader5.py'));
    publish('5.0');

    const pip = { PIP_NO_INDEX: '1', PIP_FIND_LINKS: path, PIP_NO_CACHE_DIR: '1', HOME: path };
    const rig = await startRig({ env: { PATH: dirname(pythonPath()), ...pip, COUNTERSIGN_CALENDAR_URL: 'data:,[]' } });
    expect(await install(rig)).toMatchObject({ state: 'done', result: { version: '5.0' } });
    expect(await rig.trader('get_terminal_setup', {})).toMatchObject({ python_ready: true, install_job_id: null });
    const terminal = await addTerminal(rig);
    const account = await connectStandIn(rig.trader, terminal, { command: null });
    expect((await rig.agent('list_terminals', {})).terminals).toMatchObject([{ account_id: account.id }]);

    publish('5.1');
    const probe = () => {
      terminal.failNext('initialize', -5, 'Terminal: Incompatible versions');
      return expect(rig.trader('probe_terminal', { path: terminal.path })).rejects.toThrow(/Update the package/);
    };
    const updating = async () => (await rig.trader('get_terminal_setup', {})).install_job_id;
    await probe();
    const { job } = await rig.agent('get_job', { job_id: (await updating()) ?? '', wait_seconds: 50 });
    expect(job).toMatchObject({ state: 'done', result: { version: '5.1' } });
    expect((await rig.agent('list_messages', {})).messages[0]?.title).toMatch(/latest version, 5\.1/);
    await probe();
    expect(await updating()).toBeNull();
  });
});

describe('a terminal that has closed', () => {
  async function reopened({ terminal, beatUntil, view }: Awaited<ReturnType<typeof addMt5Account>>) {
    terminal.quit();
    await beatUntil(async () => !(await view())?.online);
    terminal.state.startable = true;
    await beatUntil(async () => (await view())?.online || terminal.account.login === 1);
    return view();
  }

  it('is not taken for one that does not match the package', async () => {
    const terminal = await addTerminal(await startRig());
    const onMismatch = vi.fn();
    const { call, stop } = startSidecar({ ...launchFor(terminal.path), onMismatch }, null, systemClock);
    onTestFinished(stop);
    terminal.failNext('symbols_get', -5, 'Terminal: Incompatible versions');
    await expect(call('latest_tick', {})).rejects.toThrow('do not match');
    expect(onMismatch).toHaveBeenCalledOnce();

    const second = startSidecar({ ...launchFor(terminal.path), onMismatch }, null, systemClock);
    onTestFinished(second.stop);
    await second.call('status', {});
    terminal.quit();
    await expect(second.call('latest_tick', {})).rejects.toThrow('The terminal has closed.');
    expect(onMismatch).toHaveBeenCalledOnce();
  });

  it('is started as portable if it was, even for an account that was stored without knowing', async () => {
    const rig = await startRig();
    const mt5 = await addMt5Account(rig);
    expect(await reopened(mt5)).toMatchObject({ online: true });
    await rig.restart(() => rig.sql("update accounts set terminal = json_remove(terminal, '$.portable')"));
    await mt5.beatUntil(async () => (await mt5.view())?.online);
    expect(await reopened(mt5)).toMatchObject({ online: true });
  });

  it('is started for the first time as the trader says, and otherwise in the usual way', async () => {
    const rig = await startRig();
    const [portable, usual] = [await addTerminal(rig), await addTerminal(rig)];
    usual.info.data_path = rig.folder.file('AppData');
    for (const { state } of [portable, usual]) state.startable = true;
    expect(await connectStandIn(rig.trader, portable, { portable: true })).toMatchObject({ online: true });
    expect(await connectStandIn(rig.trader, usual)).toMatchObject({ online: true });
  });
});
