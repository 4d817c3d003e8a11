import { execFileSync } from 'node:child_process';
import { installOnce } from '../cache';
import { ENVIRONMENT, INTERPRETER, PINNED, PYTHON } from './program';

const run = (program: string, args: string[]) => execFileSync(program, args, { stdio: ['ignore', 2, 2] });

await installOnce(ENVIRONMENT, () => {
  run('micromamba', [
    'create',
    '-qy',
    '-p',
    ENVIRONMENT,
    '--override-channels',
    '-c',
    'conda-forge',
    INTERPRETER,
    'pip',
  ]);
  run(PYTHON, ['-m', 'pip', 'install', '--quiet', '--root-user-action', 'ignore', '--only-binary', ':all:', ...PINNED]);
});
