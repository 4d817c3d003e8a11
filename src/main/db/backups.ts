import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Backup } from '../../shared/catalogue/system';
import { AppError } from '../../shared/errors';
import { type EpochMs, toIso } from '../../shared/units';

export const backupFolder = (databasePath: string): string => join(dirname(databasePath), 'backups');

/** `kind` says why it was made: `daily`, `manual`, `replaced`, or `format-N` before a migration. */
export function newBackupPath(databasePath: string, kind: string, time: EpochMs): string {
  mkdirSync(backupFolder(databasePath), { recursive: true, mode: 0o700 });
  return join(backupFolder(databasePath), `${basename(databasePath)}.${kind}.${time}.bak`);
}

/** Newest first. */
export function listBackups(databasePath: string): Backup[] {
  const folder = backupFolder(databasePath);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => {
      const [, of, kind = '', time] = /^(.*)\.([\w-]+)\.(\d+)\.bak$/.exec(name) ?? [];
      return of === basename(databasePath)
        ? { name, kind, time: Number(time), bytes: statSync(join(folder, name)).size }
        : [];
    })
    .sort((a, b) => b.time - a.time)
    .map(({ time, ...backup }) => ({ ...backup, made_at: toIso(time) }));
}

export function isIntact(path: string): boolean {
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(path, { readonly: true });
    return sqlite.pragma('quick_check(1)', { simple: true }) === 'ok';
  } catch {
    return false;
  } finally {
    sqlite?.close();
  }
}

export const lastGoodBackup = (databasePath: string): Backup | undefined =>
  listBackups(databasePath).find(({ name }) => isIntact(join(backupFolder(databasePath), name)));

const pendingPath = (databasePath: string) => `${databasePath}.restore`;

/** The swap itself waits for the next start, when nothing has the database open. */
export function scheduleRestore(databasePath: string, name: string): void {
  if (!listBackups(databasePath).some((backup) => backup.name === name)) {
    throw new AppError('not_found', `There is no backup "${name}" in ${backupFolder(databasePath)}.`);
  }
  if (!isIntact(join(backupFolder(databasePath), name)))
    throw new AppError('bad_file', `${name} is damaged. Choose another backup.`);
  writeFileSync(pendingPath(databasePath), name, { flush: true });
}

export const pendingRestore = (databasePath: string): string | null =>
  existsSync(pendingPath(databasePath)) ? readFileSync(pendingPath(databasePath), 'utf8') : null;

/** Puts the scheduled backup in place, and keeps what it replaces. After a crash halfway it can simply run again. */
export function swapInBackup(databasePath: string, time: EpochMs): void {
  const name = pendingRestore(databasePath);
  if (name === null) return;
  copyFileSync(join(backupFolder(databasePath), basename(name)), `${databasePath}.incoming`);
  const kept = newBackupPath(databasePath, 'replaced', time);
  for (const suffix of ['-wal', ''])
    if (existsSync(databasePath + suffix)) renameSync(databasePath + suffix, kept + suffix);
  // With its signatures gone, no mandate or other standing authority in the old data grants anything.
  for (const suffix of ['-shm', '.standing']) rmSync(databasePath + suffix, { force: true });
  renameSync(`${databasePath}.incoming`, databasePath);
}

/** Call it once the restored app has been halted. */
export const finishRestore = (databasePath: string): void => rmSync(pendingPath(databasePath), { force: true });

export class DamagedDatabase extends AppError {
  readonly backup: Backup | undefined;

  constructor(databasePath: string) {
    const backup = lastGoodBackup(databasePath);
    const way = backup
      ? `The last good backup is from ${backup.made_at}. Run "countersign restore" to use it; the damaged file is kept.`
      : 'No good backup was found. Move the file away to start afresh.';
    super('bad_file', `${databasePath} is damaged, and was not changed. ${way}`);
    this.backup = backup;
  }
}
