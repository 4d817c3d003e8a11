import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { authoringSignPath } from '#shared/pipe';
import type { Uses } from '../events/foundation';

/** Tells relays, which list tools even while no app runs, whether authoring is on. The file itself allows nothing. */
export function publishAuthoring({
  changes,
  databasePath,
  settings,
}: Uses<'changes' | 'databasePath' | 'settings'>): void {
  const sign = authoringSignPath(databasePath);
  function publish(): void {
    if (!settings().authoring) rmSync(sign, { force: true });
    else if (!existsSync(sign)) writeFileSync(sign, '');
  }
  publish();
  changes.on('settings.', publish);
}
