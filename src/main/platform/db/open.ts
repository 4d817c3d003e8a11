import { accessSync, constants, existsSync, renameSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { AppError, messageOf } from '#shared/errors';
import { LostDatabase, lastGoodBackup, newBackupPath, partialPath } from './backups';
import { isDamage } from './faults';

export interface Format {
  /** SQLite's `application_id`, which tells our files from anybody else's. */
  applicationId: number;
  /** The format's version is the number of migrations applied. */
  migrations: readonly string[];
}

/** Checks a file through a read-only connection, so that one we refuse is left exactly as it was. */
export function storedVersion(path: string, format: Format): number {
  if (!existsSync(path) || statSync(path).size === 0) return 0;
  const refuse = (problem: string) => new AppError('bad_file', `${path} ${problem} It was not changed.`);
  let applicationId: unknown;
  let version: number;
  let isEmpty: boolean;
  let probe: Sqlite.Database | undefined;
  try {
    probe = new Sqlite(path, { readonly: true });
    applicationId = probe.pragma('application_id', { simple: true });
    version = probe.pragma('user_version', { simple: true }) as number;
    isEmpty = probe.prepare('select 1 from sqlite_schema').get() === undefined;
  } catch (error) {
    if (!isDamage(error)) throw error;
    // With a backup under its name, it was ours.
    const backup = lastGoodBackup(path);
    if (backup) throw new LostDatabase(path, 'damaged', backup);
    throw refuse(`is not a Countersign database (${messageOf(error)}).`);
  } finally {
    probe?.close();
  }
  if (isEmpty && applicationId === 0 && version === 0) return 0;
  if (applicationId !== format.applicationId) {
    throw refuse('is not a Countersign database. Set COUNTERSIGN_DB_PATH to another file.');
  }
  if (version > format.migrations.length) {
    throw refuse(
      `was written by a newer Countersign (format ${version}; this one reads up to ${format.migrations.length}). ` +
        'Update the app.',
    );
  }
  return version;
}

function migrate(sqlite: Sqlite.Database, format: Format, from: number): void {
  for (const [index, sql] of format.migrations.entries()) {
    if (index < from) continue;
    if (from > 0) {
      const backup = newBackupPath(sqlite.name, `format-${index}`, Date.now());
      sqlite.prepare('vacuum into ?').run(partialPath(backup));
      renameSync(partialPath(backup), backup);
    }
    sqlite.transaction(() => {
      sqlite.exec(sql);
      sqlite.pragma(`application_id = ${format.applicationId}`);
      sqlite.pragma(`user_version = ${index + 1}`);
    })();
  }
}

/** Opens or creates a database and brings it up to date, with a backup before each migration. */
export function openSqlite(path: string, format: Format): Sqlite.Database {
  const version = storedVersion(path, format);
  const sqlite = new Sqlite(path);
  try {
    // SQLite opens a read-only file without a word, and would fail at the first order.
    accessSync(path, constants.W_OK);
    sqlite.pragma('journal_mode = WAL');
    // An order is saved before it is sent, and that must hold through a power cut.
    sqlite.pragma('synchronous = FULL');
    // Migrations rebuild tables, and this switch does nothing inside their transactions.
    sqlite.pragma('foreign_keys = OFF');
    migrate(sqlite, format, version);
    sqlite.pragma('foreign_keys = ON');
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}
