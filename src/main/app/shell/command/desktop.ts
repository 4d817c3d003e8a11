import { execFile, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { messageOf } from '#shared/errors';
import { hasDisplay } from '../headless/headless';
import type { Installation } from '../instance';
import { findRunningApp } from '../running-app';

const DOWNLOAD_TIMEOUT_MS = 5 * 60_000;
const POLL_MS = 200;
const MOST_POLLS = 300;

/** Electron's package fetches its program on first use, which a background start must not wait for. */
async function electronProgram(root: string, mayDownload: boolean): Promise<string> {
  if (process.env.COUNTERSIGN_ELECTRON) return process.env.COUNTERSIGN_ELECTRON;
  const folder = dirname(createRequire(join(root, 'package.json')).resolve('electron'));
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) {
    if (!mayDownload) throw new Error('Electron has not been downloaded');
    console.error('Downloading Electron…');
    await promisify(execFile)(process.execPath, [join(folder, 'install.js')], { timeout: DOWNLOAD_TIMEOUT_MS }).catch(
      () => {
        throw new Error('Electron could not be downloaded');
      },
    );
  }
  return join(folder, 'dist', readFileSync(pointer, 'utf8'));
}

/** Starts the desktop app. Returns null once it answers, or else why it cannot run. */
export async function startDesktop(
  { mainDir, databasePath }: Installation,
  background: boolean,
): Promise<string | null> {
  if (!hasDisplay()) return 'there is no display';
  const root = join(mainDir, '../..');
  let problem: string | undefined;
  try {
    const program = await electronProgram(root, !background && process.env.COUNTERSIGN_OFFLINE !== '1');
    const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
    const child = spawn(program, [root, ...(background ? ['--background'] : [])], {
      env: { ...env, COUNTERSIGN_DB_PATH: databasePath },
      stdio: ['ignore', 'ignore', background ? 'ignore' : 'inherit'],
      detached: background,
    });
    child.on('error', (error) => (problem = error.message));
    child.on('exit', (code, signal) => (problem = `Electron exited with ${code ?? signal}`));
    if (background) child.unref();
  } catch (error) {
    return messageOf(error).split('\n')[0] ?? '';
  }
  for (let poll = 0; poll < MOST_POLLS && problem === undefined; poll++) {
    await sleep(POLL_MS);
    const running = await findRunningApp(databasePath);
    running?.close();
    if (running) return null;
  }
  return problem ?? 'Electron did not start within a minute';
}
