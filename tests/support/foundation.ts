import { onTestFinished } from 'vitest';
import { openDatabase } from '../../src/main/platform/db/database';
import { createChanges } from '../../src/main/platform/events/changes';
import { randomIds } from '../../src/main/platform/runtime/ids';
import { tempFolder } from './files';
import { manualClock } from './manual-clock';
import { NOW } from './rig';

/** A real database and its change feed, for testing one mechanism without the rest of the app. */
export function startFoundation() {
  const folder = tempFolder();
  const db = openDatabase(folder.file('app.db'));
  onTestFinished(() => {
    db.$client.close();
    folder.remove();
  });
  const loggedErrors: unknown[] = [];
  const log = { info() {}, warn() {}, error: (entry: unknown) => void loggedErrors.push(entry) };
  const base = { db, clock: manualClock(NOW), log, newId: randomIds };
  return { ...base, changes: createChanges(base), loggedErrors };
}
