import Sqlite from 'better-sqlite3';
import type { Cancel } from '../runtime/clock';

/**
 * Claims a database for this process, or returns null when another has it. SQLite's file lock is
 * used because the system releases it when a process dies, so a crash leaves nothing stale.
 */
export function lockInstance(databasePath: string): Cancel | null {
  const lock = new Sqlite(`${databasePath}.lock`, { timeout: 250 });
  try {
    lock.exec('begin exclusive');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
}
