import { truncateSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { Cancel } from '../runtime/clock';
import { isDamage } from './faults';

function claim(path: string): Cancel | null {
  const lock = new Sqlite(path, { timeout: 250 });
  try {
    lock.exec('begin exclusive');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
}

/**
 * Claims a database for this process, or returns null when another has it. SQLite's file lock is
 * used because the system releases it when a process dies, so a crash leaves nothing stale.
 */
export function lockInstance(databasePath: string): Cancel | null {
  const path = `${databasePath}.lock`;
  try {
    return claim(path);
  } catch (error) {
    if (!isDamage(error)) throw error;
    // The file holds no data.
    truncateSync(path);
    return claim(path);
  }
}
