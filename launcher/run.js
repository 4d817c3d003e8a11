import { unlinkTemporaryClone } from './global-git-install.js';
import { build, ensureBuilt, ensureInstalled, root, runTool } from './project.js';
import { underNode24 } from './runtime.js';

const [name = '', ...extra] = process.argv.slice(2);

/** @param {string} project */
const playwright = (project) =>
  runTool('@playwright/test', ['test', `--project=${project}`, ...extra], { bin: 'playwright' });

/**
 * The npm scripts, each as its steps.
 * @type {Record<string, (() => void)[]>}
 */
const SCRIPTS = {
  build: [build],
  prepare: [ensureBuilt, () => unlinkTemporaryClone(root)],
  test: [ensureBuilt, () => runTool('vitest', ['run', ...extra])],
  'test:ui': [ensureBuilt, () => playwright('browser')],
  'test:desktop': [ensureBuilt, () => playwright('desktop')],
  'test:real': [ensureBuilt, () => runTool('tsx', ['tests/real/run.ts', ...extra])],
  screenshots: [ensureBuilt, () => playwright('screenshots')],
  simulate: [() => runTool('tsx', ['tests/simulation/command.ts', ...extra])],
  lint: [() => runTool('@biomejs/biome', ['check', '--error-on-warnings', ...extra], { bin: 'biome' })],
  typecheck: [() => runTool('typescript', extra, { bin: 'tsc' })],
  'check:imports': [
    () => runTool('dependency-cruiser', ['src', ...extra], { bin: 'depcruise' }),
    () => runTool('tsx', ['scripts/feature-cycles.ts']),
  ],
  'check:unused': [() => runTool('knip', ['--no-progress', ...extra])],
  generate: [
    () => runTool('drizzle-kit', ['generate', ...extra]),
    () => runTool('tsx', ['scripts/write-reference.ts']),
  ],
  bench: [ensureBuilt, () => runTool('tsx', ['bench/run.ts', ...extra])],
  dist: [ensureBuilt, () => runTool('electron-builder', extra)],
};

underNode24(() => {
  const steps = SCRIPTS[name];
  if (!steps) throw new Error(`There is no script "${name}".`);
  ensureInstalled();
  for (const step of steps) step();
});
