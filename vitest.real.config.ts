import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/real/**/*.test.ts'],
    setupFiles: ['tests/real/isolated.ts', 'tests/support/no-disk-flush.ts'],
    env: { COUNTERSIGN_OFFLINE: '1' },
    testTimeout: 240_000,
    hookTimeout: 120_000,
    // Each of these programs can fill a small machine by itself.
    fileParallelism: false,
  },
});
