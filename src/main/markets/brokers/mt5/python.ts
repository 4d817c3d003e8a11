import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { AppError, messageOf } from '#shared/errors';
import type { Uses } from '../../../platform/events/foundation';
import type { JobContext } from '../../../platform/jobs/jobs';
import type { Launch } from './sidecar';

const IS_WINDOWS = process.platform === 'win32';
const INTERPRETERS = ['py', 'python', 'python3'];
const IS_SUITABLE = 'import sys; sys.exit(sys.version_info < (3, 9) or sys.maxsize < 2**32)';
const NO_PYTHON = 'No 64-bit Python 3.9 or later was found. Install it with: winget install Python.Python.3.12';
const WINDOWS_ONLY =
  ' The package exists for Windows only. Elsewhere, set the sidecar’s command to a Python under Wine.';

/** The environment for a program that is not ours. */
export const withoutSecrets = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/KEY|TOKEN|SECRET|PASSWORD/i.test(name)));

export type Python = ReturnType<typeof createPython>;

/** The app's private Python environment, beside the database, with MetaQuotes' package in it. */
export function createPython({ databasePath, installDir, env: appEnv }: Uses<'databasePath' | 'installDir' | 'env'>) {
  const folder = join(dirname(databasePath), 'python');
  const interpreter = join(folder, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  const readyMark = join(folder, 'ready');
  // Python cannot read inside the packaged app's archive.
  const script = join(installDir, 'resources/mt5/sidecar.py').replace(/app\.asar(?=[\\/])/, 'app.asar.unpacked');
  const env = withoutSecrets(appEnv);

  const run = (program: string, args: string[], signal: AbortSignal) =>
    promisify(execFile)(program, args, { env, signal, windowsHide: true });

  async function systemPython(signal: AbortSignal): Promise<string> {
    for (const program of INTERPRETERS) {
      if (await run(program, ['-c', IS_SUITABLE], signal).catch(() => null)) return program;
    }
    signal.throwIfAborted();
    throw new AppError('unavailable', NO_PYTHON);
  }

  const isReady = () => existsSync(readyMark);

  return {
    isReady,

    /** `command` is the trader's own way to start Python, in place of the private environment. */
    launch(terminalPath: string, command: string[] | null): Launch | string {
      if (!command && !isReady()) return 'Python is not set up. In Accounts, choose Connect MetaTrader 5.';
      return { command: [...(command ?? [interpreter]), script], env, terminalPath };
    },

    async install({ signal, progress }: JobContext): Promise<void> {
      async function step(fraction: number, name: string, program: string, args: string[], advice = '') {
        progress(fraction, name);
        await run(program, args, signal).catch((error: unknown) => {
          signal.throwIfAborted();
          throw new AppError('unavailable', `${name} failed: ${messageOf(error).trim().split('\n').at(-1)}${advice}`);
        });
      }
      progress(0, 'Looking for Python');
      await step(0.1, 'Making a private environment', await systemPython(signal), ['-m', 'venv', '--clear', folder]);
      const pip = ['-m', 'pip', 'install', '--disable-pip-version-check', '--only-binary', ':all:', 'MetaTrader5'];
      await step(0.4, 'Installing the MetaTrader5 package', interpreter, pip, IS_WINDOWS ? '' : WINDOWS_ONLY);
      await step(0.9, 'Loading the package', interpreter, ['-c', 'import MetaTrader5']);
      await writeFile(readyMark, '');
    },
  };
}
