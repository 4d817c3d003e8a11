import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { AppError, messageOf } from '#shared/errors';
import type { EpochMs } from '#shared/units';
import { backupFolder, backupPath, listBackups, newBackupPath } from './backups';
import { MAIN_FORMAT } from './database';
import { explainDiskFault } from './faults';
import { foldJournal, isIntact, keepAsDamaged, removeWithJournal, replaceFile, withSqlite } from './files';
import { storedVersion } from './open';

/** The signed values that a restore leaves as they are now, with what the trader calls them. */
export const OUTLIVE_A_RESTORE = { mail_server: 'Email', telegram_pairing: 'Telegram' };

/** No backup holds the keyring, so the list of its entries stays as it is now, like the channels that use them. */
const CARRIED_OVER = ['keyring_entries', ...Object.keys(OUTLIVE_A_RESTORE)];

/** Each of these files holds a backup's name: the first until it is in place, the second until the app has started. */
const pendingPath = (databasePath: string) => `${databasePath}.restore`;
const restoredPath = (databasePath: string) => `${databasePath}.restored`;

export const pendingRestore = (databasePath: string): string | null =>
  existsSync(pendingPath(databasePath)) ? readFileSync(pendingPath(databasePath), 'utf8') : null;

export const cancelRestore = (databasePath: string): void => rmSync(pendingPath(databasePath), { force: true });

export const isJustRestored = (databasePath: string): boolean => existsSync(restoredPath(databasePath));

/** Call it once the restored app has been halted. */
export const finishRestore = (databasePath: string): void => rmSync(restoredPath(databasePath), { force: true });

function usableBackup(databasePath: string, name: string): string {
  if (!listBackups(databasePath).some((backup) => backup.name === name)) {
    throw new AppError('not_found', `There is no backup "${name}" in ${backupFolder(databasePath)}.`);
  }
  const path = backupPath(databasePath, name);
  if (!isIntact(path) || storedVersion(path, MAIN_FORMAT) === 0)
    throw new AppError('bad_file', `${name} is damaged. Choose another backup.`);
  return path;
}

/** The swap itself waits for the next start, when nothing has the database open. */
export function scheduleRestore(databasePath: string, name: string): void {
  usableBackup(databasePath, name);
  replaceFile(pendingPath(databasePath), name);
}

function carryOver(from: string, to: string): void {
  withSqlite(to, {}, (sqlite) => {
    sqlite.prepare('attach ? as present').run(from);
    if (!sqlite.prepare("select 1 from present.sqlite_schema where name = 'stored_values'").get()) return;
    const copy = sqlite.prepare(
      'replace into main.stored_values (key, value) select key, value from present.stored_values where key = ?',
    );
    for (const key of CARRIED_OVER) copy.run(key);
  });
}

/** Does all that can fail for want of room or of a backup, while the database is still in its place. */
function prepareSwap(databasePath: string, name: string, incoming: string): { isSound: boolean } {
  removeWithJournal(incoming);
  // Through SQLite, which also reads a WAL that lies beside the backup.
  withSqlite(usableBackup(databasePath, name), { readonly: true }, (backup) =>
    backup.prepare('vacuum into ?').run(incoming),
  );
  const isSound = existsSync(databasePath) && isIntact(databasePath);
  if (isSound) {
    foldJournal(databasePath);
    carryOver(databasePath, incoming);
  }
  return { isSound };
}

/**
 * Puts the scheduled backup in place, and keeps what it replaces. After a crash halfway it can simply run again.
 * A restore that cannot be made is called off, or it would stand in the way of every later start.
 */
export function swapInBackup(databasePath: string, time: EpochMs): { calledOff: string | null } {
  const name = pendingRestore(databasePath);
  if (name === null) return { calledOff: null };
  const incoming = `${databasePath}.incoming`;
  let isSound: boolean;
  try {
    ({ isSound } = prepareSwap(databasePath, name, incoming));
  } catch (error) {
    removeWithJournal(incoming);
    cancelRestore(databasePath);
    return { calledOff: messageOf(explainDiskFault(error, databasePath)) };
  }
  if (isSound) renameSync(databasePath, newBackupPath(databasePath, 'replaced', time));
  else keepAsDamaged(databasePath, time);
  renameSync(incoming, databasePath);
  renameSync(pendingPath(databasePath), restoredPath(databasePath));
  return { calledOff: null };
}

/** For a database that no app has open. */
export function restoreNow(databasePath: string, name: string, time: EpochMs): void {
  scheduleRestore(databasePath, name);
  const { calledOff } = swapInBackup(databasePath, time);
  if (calledOff) throw new AppError('conflict', `The backup was not restored. ${calledOff}`);
}
