import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { AppError, messageOf } from '#shared/errors';
import type { Uses } from '../../../platform/events/foundation';
import type { JobContext } from '../../../platform/jobs/jobs';
import { findPython } from './interpreters';
import type { Launch } from './sidecar';

const IS_WINDOWS = process.platform === 'win32';
const PIP = ['-m', 'pip', 'install', '--upgrade', '--disable-pip-version-check', '--only-binary=:all:', 'MetaTrader5'];
const PRINT_VERSION = 'import MetaTrader5, importlib.metadata as about; print(about.version("MetaTrader5"))';
const WINDOWS_ONLY =
  ' The package exists for Windows only. Elsewhere, set the sidecar’s command to a Python under Wine.';

/** The environment for a program that is not ours. */
export const withoutSecrets = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/KEY|TOKEN|SECRET|PASSWORD/i.test(name)));

/** The app's private Python environment, beside the database, with MetaQuotes' package in it. */
export function createPython({ databasePath, installDir, env: appEnv }: Uses<'databasePath' | 'installDir' | 'env'>) {
  const folder = join(dirname(databasePath), 'python');
  const interpreter = join(folder, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  const readyMark = join(folder, 'ready');
  // Python cannot read inside the packaged app's archive.
  const script = join(installDir, 'resources/mt5/sidecar.py').replace(/app\.asar(?=[\\/])/, 'app.asar.unpacked');
  const env = withoutSecrets(appEnv);

  const run = async (program: string, args: string[], signal: AbortSignal) =>
    (await promisify(execFile)(program, args, { env, signal, windowsHide: true })).stdout;

  const isReady = () => existsSync(readyMark);

  return {
    isReady,

    /** `command` is the trader's own way to start Python, in place of the private environment. */
    launch(terminalPath: string, command: string[] | null): Launch | string {
      if (!command && !isReady()) return 'Python is not set up. In Accounts, choose Connect MetaTrader 5.';
      return { command: [...(command ?? [interpreter]), script], env, terminalPath };
    },

    /** Makes the environment, or brings the package in it up to date. It gives the package's version. */
    async install({ signal, progress }: JobContext): Promise<string> {
      function step(fraction: number, name: string, program: string, args: string[], advice = '') {
        progress(fraction, name);
        return run(program, args, signal).catch((error: unknown) => {
          signal.throwIfAborted();
          throw new AppError('unavailable', `${name} failed: ${messageOf(error).trim().split('\n').at(-1)}${advice}`);
        });
      }
      progress(0, 'Looking for Python');
      // An environment stops working when the Python that it was made from is removed.
      const works = isReady() && (await run(interpreter, ['-c', ''], signal).catch(() => null)) !== null;
      if (!works) {
        const python = await findPython(env, (program, args) => run(program, args, signal)).finally(() =>
          signal.throwIfAborted(),
        );
        await rm(readyMark, { force: true });
        await step(0.1, 'Making a private environment', python, ['-m', 'venv', '--clear', folder]);
      }
      await step(0.4, 'Installing the MetaTrader5 package', interpreter, PIP, IS_WINDOWS ? '' : WINDOWS_ONLY);
      const version = await step(0.9, 'Loading the package', interpreter, ['-c', PRINT_VERSION]);
      await writeFile(readyMark, '');
      return version.trim();
    },
  };
}
