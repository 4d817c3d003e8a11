import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

export const onPath = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** `COUNTERSIGN_BROWSER`, or a Chromium on the PATH, or else the one that Playwright downloaded. */
export const LAUNCH_OPTIONS = { executablePath: process.env.COUNTERSIGN_BROWSER ?? NAMES.map(onPath).find(Boolean) };
