// Wine is not started here, where it would have the network.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, globSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installOnce } from '../cache';
import { DEPENDENCIES, RUNTIMES, WHEELS } from './programs';

if (!existsSync('/usr/bin/wine')) throw new Error('These tests need Wine. On Debian, install wine and wine64.');

const run = (program: string, args: string[], cwd?: string) =>
  execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2] });

await installOnce(RUNTIMES.folder, () => {
  const from = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge'];
  run('micromamba', ['create', '-qy', '-p', RUNTIMES.folder, ...from, ...RUNTIMES.packages]);
});

await installOnce(WHEELS.folder, () => {
  const pip = join(WHEELS.folder, 'pip');
  const forWindows = ['--platform', 'win_amd64', '--python-version', '3.12', '--only-binary', ':all:'];
  run('python3', ['-m', 'venv', pip]);
  run(join(pip, 'bin/pip'), ['download', '--quiet', '--dest', WHEELS.files, ...forWindows, ...WHEELS.packages]);
  rmSync(pip, { recursive: true });
  for (const wheel of globSync(join(WHEELS.files, '*.whl')))
    run('python3', ['-m', 'zipfile', '-e', wheel, WHEELS.unpacked]);
});

await installOnce(DEPENDENCIES, () => {
  mkdirSync(DEPENDENCIES);
  for (const file of ['package.json', 'package-lock.json']) copyFileSync(file, join(DEPENDENCIES, file));
  const forWindows = ['--os=win32', '--cpu=x64', '--omit=dev', '--omit=peer'];
  run('npm', ['ci', ...forWindows, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], DEPENDENCIES);
});
