import { existsSync, rmSync, writeFileSync } from 'node:fs';
import type { Settings } from '#shared/catalogue/settings';
import { authoringSignPath } from '#shared/pipe';
import type { Uses } from '../events/foundation';

interface Needs extends Uses<'changes'> {
  databasePath: string;
  settings(): Settings;
}

/** Tells relays, which list tools even while no app runs, whether authoring is on. The file itself allows nothing. */
export function publishAuthoring({ changes, databasePath, settings }: Needs): void {
  const sign = authoringSignPath(databasePath);
  function publish(): void {
    if (!settings().authoring) rmSync(sign, { force: true });
    else if (!existsSync(sign)) writeFileSync(sign, '');
  }
  publish();
  changes.on('settings.', publish);
}
