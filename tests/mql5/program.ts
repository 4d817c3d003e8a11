import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { StandIn } from '../mt5/terminal';
import { stopProcess } from '../support/processes';
import { compileMql5 } from './compile';
import { fileFunctions } from './files';

/** Arguments arrive as text. A list is several fields. */
export type Functions = Record<string, (...args: string[]) => unknown>;

const encode = (value: unknown) =>
  String(typeof value === 'boolean' ? Number(value) : (value ?? '')).replace(/[%\t\n]/g, encodeURIComponent);

/** Runs an expert advisor on a chart of a stand-in terminal. A call that `own` lacks is an error. */
export async function attach(file: string, terminal: StandIn, own: Functions, folder?: string) {
  const child = spawn(await compileMql5(file, folder), { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const files = fileFunctions(terminal.info.data_path);
  const chart = { comment: '', hasTimer: false };
  const functions: Functions = {
    ...files.functions,
    EventSetTimer: (seconds) => Object.assign(chart, { hasTimer: seconds === '1' }).hasTimer,
    EventKillTimer: () => void Object.assign(chart, { hasTimer: false }),
    Comment: (...parts) => void Object.assign(chart, { comment: parts.join('') }),
    Print() {},
    TimeGMT: () => Math.floor(terminal.now() / 1000),
    GetTickCount64: () => terminal.now(),
    AccountInfoString: () => terminal.account.server,
    AccountInfoInteger: (name) => terminal.account[name.slice('ACCOUNT_'.length).toLowerCase() as 'login'],
    TerminalInfoInteger: (name) => terminal.info[name.slice('TERMINAL_'.length).toLowerCase() as 'connected'],
    ...own,
  };

  async function serve(): Promise<void> {
    for (;;) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`${file} has ended`);
      const [name = '', ...args] = value.split('\t').map(decodeURIComponent);
      if (name === 'NextEvent') return;
      const called = functions[name];
      if (!called) throw new Error(`${file} called ${name}`);
      child.stdin.write(`${[await called(...args)].flat().map(encode).join('\t')}\n`);
    }
  }

  async function raise(event: string): Promise<void> {
    child.stdin.write(`${event}\n`);
    await serve();
    if (files.openCount() > 1) throw new Error(`${file} leaves files open`);
  }

  /** As when the terminal crashes. */
  async function kill(): Promise<void> {
    await stopProcess(child, 'SIGKILL');
    files.closeAll();
  }

  await serve();
  await raise('init');
  return {
    chart,
    kill,
    onTimer: () => (chart.hasTimer ? raise('timer') : Promise.resolve()),
    remove: () => raise('deinit').then(kill),
  };
}
