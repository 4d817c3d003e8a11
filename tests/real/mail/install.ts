import { execFileSync } from 'node:child_process';
import { installOnce } from '../cache';
import { ENVIRONMENT, PINNED, PYTHON } from './program';

await installOnce(ENVIRONMENT, () => {
  execFileSync('python3', ['-m', 'venv', ENVIRONMENT], { stdio: ['ignore', 2, 2] });
  execFileSync(PYTHON, ['-m', 'pip', 'install', '--quiet', '--only-binary', ':all:', ...PINNED], {
    stdio: ['ignore', 2, 2],
  });
});
