import { globSync } from 'node:fs';
import { join } from 'node:path';
import { AppError } from '#shared/errors';

/** The sidecar needs the first, and MetaQuotes builds its package for none after the last. */
const MINOR = { first: 9, last: 14 };
const ON_PATH = ['python', 'python3'];
const DESCRIBE =
  'import sys, sysconfig; ' +
  'print("%d.%d" % sys.version_info[:2], sysconfig.get_platform(), int(bool(sysconfig.get_config_var("Py_GIL_DISABLED"))))';
const ADVICE = 'Install one with: winget install Python.Python.3.12 --architecture x64';

/** Gives what a program printed, and rejects if it failed. */
type Run = (program: string, args: string[]) => Promise<string>;

/** A running app keeps the PATH that it started with, so a Python that was installed since is only in these. */
const installed = ({ LOCALAPPDATA, ProgramFiles }: NodeJS.ProcessEnv): string[] =>
  [
    [LOCALAPPDATA, 'Programs/Python/Python3*/python.exe'],
    [LOCALAPPDATA, 'Python/pythoncore-*/python.exe'],
    [ProgramFiles, 'Python3*/python.exe'],
  ].flatMap(([cwd, pattern = '']) => (cwd ? globSync(pattern, { cwd }).map((found) => join(cwd, found)) : []));

/** Left to itself, Windows' launcher starts the newest Python. Its list has a tag and a path on each line. */
async function knownToLauncher(run: Run): Promise<string[]> {
  const list = await run('py', ['-0p']).catch(() => '');
  return [...list.matchAll(/^\s*-\S+[ *]+(.+?)\s*$/gm)].map(([, path = '']) => path);
}

async function describe(run: Run, program: string) {
  const said = await run(program, ['-c', DESCRIBE]).catch(() => '');
  const [, major, minor, platform = '', freeThreaded] = /^(\d+)\.(\d+) (\S+) ([01])/m.exec(said) ?? [];
  if (!major) return [];
  const inRange = major === '3' && Number(minor) >= MINOR.first && Number(minor) <= MINOR.last;
  // Off Windows it is pip that says that there is no package.
  const fits = inRange && freeThreaded === '0' && (platform === 'win-amd64' || !platform.startsWith('win'));
  const name = `${major}.${minor}${freeThreaded === '1' ? 't' : ''} (${platform})`;
  return [{ program, minor: Number(minor), fits, name }];
}

/** The newest Python on this PC that MetaQuotes' package exists for. */
export async function findPython(env: NodeJS.ProcessEnv, run: Run): Promise<string> {
  const programs = new Set([...(await knownToLauncher(run)), ...installed(env), ...ON_PATH]);
  const found = (await Promise.all([...programs].map((program) => describe(run, program)))).flat();
  const [best] = found.filter(({ fits }) => fits).sort((a, b) => b.minor - a.minor);
  if (best) return best.program;
  const others = [...new Set(found.map(({ name }) => name))].join(', ');
  throw new AppError(
    'unavailable',
    `MetaQuotes’ package needs Python 3.${MINOR.first} to 3.${MINOR.last} for x64, and this PC has ` +
      `${others ? `only ${others}` : 'no Python'}. ${ADVICE}`,
  );
}
