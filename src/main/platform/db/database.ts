import { existsSync } from 'node:fs';
import type Sqlite from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { LostDatabase, lastGoodBackup } from './backups';
import { isIntact } from './files';
import { type Format, openSqlite, storedVersion } from './open';

export type Db = BetterSQLite3Database & { $client: Sqlite.Database };

const files = import.meta.glob<string>('./migrations/*.sql', { query: '?raw', import: 'default', eager: true });

export const MAIN_FORMAT: Format = {
  applicationId: 0x4353_474e,
  migrations: Object.entries(files)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, sql]) => sql),
};

function refuseIfLost(path: string): void {
  if (storedVersion(path, MAIN_FORMAT) > 0) {
    if (!isIntact(path)) throw new LostDatabase(path, 'damaged');
    return;
  }
  // A new database here would pass for a first start, and leave the trader's accounts without their protections.
  const backup = lastGoodBackup(path);
  if (backup) throw new LostDatabase(path, existsSync(path) ? 'empty' : 'missing', backup);
}

export function openDatabase(path: string): Db {
  refuseIfLost(path);
  return drizzle(openSqlite(path, MAIN_FORMAT));
}
