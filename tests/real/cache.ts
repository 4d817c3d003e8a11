import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where other makers' programs are kept. The tests have a scratch home, so they are told it. */
export const CACHE =
  process.env.COUNTERSIGN_REAL_CACHE ??
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'countersign', 'real');

/** Fills `folder` unless that has been done. Put the version in its name. One that was left half filled is begun again. */
export async function installOnce(folder: string, fill: () => unknown): Promise<void> {
  const done = `${folder}.installed`;
  if (existsSync(done) && existsSync(folder)) return;
  console.error(`Installing ${folder}`);
  for (const path of [done, folder]) rmSync(path, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  await fill();
  writeFileSync(done, '');
}

/** The folder of an npm package, given as `NAME@VERSION`. */
export const npmFolder = (pinned: string) => join(CACHE, pinned.replace(/^@/, '').replace(/[/@]/g, '-'));

/** No install script runs, since it would have the network and the user's home. */
export const installFromNpm = (pinned: string) =>
  installOnce(npmFolder(pinned), () =>
    execFileSync(
      'npm',
      [
        'install',
        '--prefix',
        npmFolder(pinned),
        '--ignore-scripts',
        '--no-audit',
        '--no-fund',
        '--loglevel=error',
        pinned,
      ],
      { stdio: ['ignore', 2, 2] },
    ),
  );
