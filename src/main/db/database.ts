import type Sqlite from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { DamagedDatabase, isIntact } from './backups';
import { type Format, openSqlite, storedVersion } from './open';

export type Db = BetterSQLite3Database & { $client: Sqlite.Database };

const files = import.meta.glob<string>('./migrations/*.sql', { query: '?raw', import: 'default', eager: true });

export const MAIN_FORMAT: Format = {
  applicationId: 0x4353_474e,
  migrations: Object.entries(files)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, sql]) => sql),
};

export function openDatabase(path: string): Db {
  if (storedVersion(path, MAIN_FORMAT) > 0 && !isIntact(path)) throw new DamagedDatabase(path);
  return drizzle(openSqlite(path, MAIN_FORMAT));
}
