import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { tempFolder } from '../../support/files';
import { RUNTIMES } from './programs';

const USER = 'Zoë Müller';
export const HOME = `C:\\users\\${USER}`;

/** A path of this machine, as Windows programs see it. */
export const onDriveZ = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

export const NODE = onDriveZ(join(RUNTIMES.folder, 'node.exe'));
export const PYTHON = onDriveZ(join(RUNTIMES.folder, 'python.exe'));

/**
 * Without mscoree and mshtml, Wine does not offer to download Mono and Gecko. Without its debugger, a crash ends the
 * program. Its explorer would inherit the pipes of whatever program first needs a desktop, and never close them.
 * Microsoft's own C runtime is preferred, since Wine 8's lacks functions that NumPy 2 calls.
 */
const LIBRARIES = 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe,explorer.exe=;ucrtbase=n,b';

export type Windows = Awaited<ReturnType<typeof startWindows>>;
type Variables = Record<string, string>;

/** A new Wine prefix, whose user has a space and accents in her name. */
export async function startWindows() {
  const folder = tempFolder();
  const prefix = folder.file('prefix');
  const env = {
    PATH: '/usr/bin:/bin',
    HOME: folder.path,
    LANG: 'C.UTF-8',
    USER,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    // Python asks WMI for the system's version, which crashes Wine 8, and does without it when it is missing.
    WINEDLLOVERRIDES: `${LIBRARIES};wbemprox=`,
    COUNTERSIGN_OFFLINE: '1',
    COUNTERSIGN_KEYRING: 'off',
  };
  // Wine's services inherit the output of whatever starts them, and would hold a pipe open.
  const quietly = (program: string, ...args: string[]) => once(spawn(program, args, { env, stdio: 'ignore' }), 'exit');
  await quietly('wine', 'wineboot', '--init');
  await quietly('wine', 'winecfg', '-v', 'win10');

  /** Starts a program as another Windows program would. */
  async function start(command: string[], variables: Variables = {}) {
    const server = createServer({ allowHalfOpen: true }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const port = String((server.address() as AddressInfo).port);
    const bridge = spawn('wine', [NODE, onDriveZ(join(import.meta.dirname, 'bridge.js')), port, ...command], {
      cwd: join(prefix, 'drive_c'),
      env: { ...env, ...variables },
      stdio: 'ignore',
    });
    const stdin = await new Promise<Socket>((resolve, reject) => {
      server.once('connection', resolve);
      bridge.once('exit', (code) => reject(new Error(`node.exe ended with code ${code} under Wine.`)));
    }).finally(() => server.close());

    const stdout = new PassThrough();
    const pid = Promise.withResolvers<number>();
    const outcome = { code: null as number | null, stderr: '' };
    const lines = createInterface(stdin).on('error', () => lines.close());
    lines.on('line', (line) => {
      const news = JSON.parse(line);
      pid.resolve(news.pid);
      if (news.stdout) stdout.write(news.stdout);
      outcome.stderr += news.stderr ?? '';
      outcome.code = news.code ?? outcome.code;
    });
    const ended = new Promise<typeof outcome>((resolve) =>
      lines.on('close', () => {
        stdout.end();
        stdin.destroy();
        resolve(outcome);
      }),
    );
    return { pid: await pid.promise, stdin, stdout, ended };
  }

  async function run(command: string[], variables?: Variables) {
    const { stdout, ended } = await start(command, variables);
    return { stdout: await text(stdout), ...(await ended) };
  }

  /** Each running process's id, with its parent's. */
  async function parents(): Promise<Map<number, number>> {
    const query = ['wmic', 'process', 'get', 'ParentProcessId,ProcessId'];
    const withWmi = { ...env, WINEDLLOVERRIDES: LIBRARIES };
    const { stdout } = await promisify(execFile)('wine', query, { env: withWmi, encoding: 'utf16le' });
    const rows = [...stdout.matchAll(/(\d+) +(\d+)/g)];
    return new Map(rows.map(([, parent, pid]) => [Number(pid), Number(parent)]));
  }

  /** What `taskkill /T /F` does. Wine 8's taskkill has no /T, so the descendants are looked up here. */
  async function killTree(root: number): Promise<void> {
    const running = [...(await parents())];
    const tree = new Set([root]);
    for (const member of tree) for (const [pid, parent] of running) if (parent === member) tree.add(pid);
    await quietly('wine', 'taskkill', '/F', ...[...tree].flatMap((pid) => ['/PID', String(pid)]));
  }

  return {
    env,
    start,
    run,
    killTree,
    isRunning: async (pid: number) => (await parents()).has(pid),
    /** A path on drive C:, as this machine sees it. */
    file: (path: string) => join(prefix, 'drive_c', ...path.split('\\').slice(1)),
    async close(): Promise<void> {
      await quietly('wineserver', '--kill');
      await quietly('wineserver', '--wait');
      folder.remove();
    },
  };
}
