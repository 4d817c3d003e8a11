// The launcher has no dependencies, runs on Node 20, and logs to stderr: stdout may be an MCP stream.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const NEEDED = { major: 24, minor: 15 };
const RELAUNCHED = 'COUNTERSIGN_RELAUNCHED';

/** @param {string} message */
export const say = (message) => console.error(`countersign: ${message}`);

function isRecentEnough() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major > NEEDED.major || (major === NEEDED.major && minor >= NEEDED.minor);
}

/** Node 24 from this user's cache, fetched with micromamba on first use. */
function cachedNode() {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'countersign', 'node-24');
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;

  const advice = `Install Node.js ${NEEDED.major}.${NEEDED.minor} or later to run Countersign; this is ${process.version}.`;
  if (spawnSync('micromamba', ['--version']).error) throw new Error(advice);
  say(`fetching Node.js ${NEEDED.major} into ${prefix}`);
  const wanted = `nodejs>=${NEEDED.major}.${NEEDED.minor},<${NEEDED.major + 1}`;
  const options = [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    wanted,
  ];
  if (spawnSync('micromamba', options, { stdio: ['ignore', 2, 2] }).status !== 0) throw new Error(advice);
  return node;
}

/** @param {string} node */
function relaunch(node) {
  const pathName = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const env = { ...process.env, [pathName]: dirname(node) + delimiter + process.env[pathName], [RELAUNCHED]: '1' };
  const child = spawn(node, process.argv.slice(1), { env, stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
    process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
}

/**
 * Runs `main` on a Node that is recent enough, which may mean in a second process.
 * @param {() => void | Promise<void>} main
 */
export async function underNode24(main) {
  const relaunched = process.env[RELAUNCHED] === '1';
  delete process.env[RELAUNCHED];
  try {
    if (!isRecentEnough()) {
      if (relaunched) throw new Error(`${process.execPath} is too old. Delete its folder, and run this again.`);
      return relaunch(cachedNode());
    }
    if (relaunched) {
      // Whoever kills the first process means to kill this one.
      process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
      process.channel?.unref();
    }
    await main();
  } catch (error) {
    say(error instanceof Error ? error.message : String(error));
    process.exit(1);
  }
}
