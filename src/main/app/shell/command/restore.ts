import { AppError } from '#shared/errors';
import { backupFolder, lastGoodBackup, listBackups } from '../../../platform/db/backups';
import { lockInstance } from '../../../platform/db/instance-lock';
import { restoreNow } from '../../../platform/db/restore';
import type { Installation } from '../instance';

export function backupsCommand({ databasePath }: Installation): void {
  const lines = listBackups(databasePath).map(({ made_at, name }) => `${made_at}  ${name}`);
  console.log(lines.join('\n') || `There are no backups in ${backupFolder(databasePath)}.`);
}

/** For a database that no longer opens. Without a name, the last good backup is taken. */
export function restoreCommand({ databasePath }: Installation, name = lastGoodBackup(databasePath)?.name): void {
  if (name === undefined) throw new AppError('not_found', `There is no good backup in ${backupFolder(databasePath)}.`);
  const unlock = lockInstance(databasePath);
  if (!unlock) throw new AppError('conflict', 'Countersign is running. Quit it, or restore under System.');
  try {
    restoreNow(databasePath, name, Date.now());
  } finally {
    unlock();
  }
  console.log(`Restored ${name}. The app will start halted.`);
}
