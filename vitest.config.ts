import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** A fresh clone has no timings, and one of these started last would leave a core idle for half a minute. */
const SLOWEST = /(simulation|command|backtests|deployments|strategies)\.test\.ts$/;

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    exclude: ['tests/real/**'],
    setupFiles: ['tests/support/no-disk-flush.ts'],
    env: {
      COUNTERSIGN_OFFLINE: '1',
      // Dozens of tests start the built command, which is then compiled once.
      NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/compiled'),
    },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // More than the two cores of a small machine, since many tests wait on a process that they started.
    maxWorkers: 3,
    isolate: false,
    sequence: { sequencer: SlowestFirst },
  },
});
