import { existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { EpochMs } from '#shared/units';
import { isDamage } from './faults';

/** What SQLite may keep beside a file, and last the file itself. */
const PARTS = ['-shm', '-wal', '-journal', ''];

/** Moves a damaged or missing file out of the app's way, and tells the trader of the `loss`. */
export type SetAside = (path: string, loss: string) => void;

export function passesCheck(sqlite: Sqlite.Database, table?: string): boolean {
  return sqlite.pragma(`quick_check(${table ?? 1})`, { simple: true }) === 'ok';
}

export function withSqlite<T>(path: string, options: Sqlite.Options, work: (sqlite: Sqlite.Database) => T): T {
  const sqlite = new Sqlite(path, options);
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

/** Whether a SQLite file is not empty and passes `check`. A fault of the disk is thrown. */
export function isIntact(path: string, check: (sqlite: Sqlite.Database) => boolean = passesCheck): boolean {
  try {
    return statSync(path).size > 0 && withSqlite(path, { readonly: true }, check);
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}

/** Brings what is in a database's WAL into the file, which can then be moved or copied alone. */
export function foldJournal(path: string): void {
  withSqlite(path, {}, (sqlite) => sqlite.pragma('journal_mode = DELETE'));
}

export function removeWithJournal(path: string): void {
  for (const part of PARTS) rmSync(path + part, { force: true });
}

/** Renames a file and its journal, and gives the new path. Null when there was no such file. */
export function keepAsDamaged(path: string, time: EpochMs): string | null {
  const kept = `${path}.damaged-${time}`;
  for (const part of PARTS) if (existsSync(path + part)) renameSync(path + part, kept + part);
  return existsSync(kept) ? kept : null;
}

/** After a crash the file holds all of the old content or all of the new. Only this user can read it. */
export function replaceFile(path: string, content: string | Buffer): void {
  writeFileSync(`${path}.new`, content, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}
