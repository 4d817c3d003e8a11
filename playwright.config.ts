import { defineConfig } from '@playwright/test';

export default defineConfig({
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: 'list',
  forbidOnly: true,
  projects: [
    { name: 'browser', testDir: 'tests/browser', use: { viewport: { width: 1280, height: 720 }, timezoneId: 'UTC' } },
    { name: 'desktop', testDir: 'tests/desktop' },
    {
      name: 'screenshots',
      testDir: 'tests/screenshots',
      use: { viewport: { width: 1280, height: 800 }, timezoneId: 'UTC' },
    },
  ],
});
