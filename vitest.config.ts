import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    env: { COUNTERSIGN_OFFLINE: '1' },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // More than the two cores of a small machine, since many tests wait on a process that they started.
    maxWorkers: 3,
    isolate: false,
  },
});
