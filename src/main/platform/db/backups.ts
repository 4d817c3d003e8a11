import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Backup } from '#shared/catalogue/system';
import { AppError } from '#shared/errors';
import { type EpochMs, toIso } from '#shared/units';
import { isIntact } from './files';

export const backupFolder = (databasePath: string): string => join(dirname(databasePath), 'backups');

export const backupPath = (databasePath: string, name: string): string => join(backupFolder(databasePath), name);

/** `kind` says why it was made: `daily`, `manual`, `replaced`, or `format-N` before a migration. */
export function newBackupPath(databasePath: string, kind: string, time: EpochMs): string {
  mkdirSync(backupFolder(databasePath), { recursive: true, mode: 0o700 });
  return backupPath(databasePath, `${basename(databasePath)}.${kind}.${time}.bak`);
}

/** A backup has this name until it is whole. */
export const partialPath = (path: string): string => `${path}.partial`;

function namesInFolder(databasePath: string): string[] {
  const folder = backupFolder(databasePath);
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Newest first. */
export function listBackups(databasePath: string): Backup[] {
  return namesInFolder(databasePath)
    .flatMap((name) => {
      const [, of, kind = '', time] = /^(.*)\.([\w-]+)\.(\d+)\.bak$/.exec(name) ?? [];
      return of === basename(databasePath)
        ? { name, kind, time: Number(time), bytes: statSync(backupPath(databasePath, name)).size }
        : [];
    })
    .sort((a, b) => b.time - a.time)
    .map(({ time, ...backup }) => ({ ...backup, made_at: toIso(time) }));
}

/** Removes what a crash left of unfinished backups. Another database may share the folder, and be making one. */
export function removePartialBackups(databasePath: string): void {
  for (const name of namesInFolder(databasePath)) {
    const [, of] = /^(.*)\.[\w-]+\.\d+\.bak\.partial(-\w+)?$/.exec(name) ?? [];
    if (of === basename(databasePath)) rmSync(backupPath(databasePath, name), { force: true });
  }
}

export const lastGoodBackup = (databasePath: string): Backup | undefined =>
  listBackups(databasePath).find(({ name }) => isIntact(backupPath(databasePath, name)));

export class LostDatabase extends AppError {
  readonly state: 'damaged' | 'empty' | 'missing';
  readonly backup: Backup | undefined;

  constructor(databasePath: string, state: LostDatabase['state'], backup = lastGoodBackup(databasePath)) {
    const afterwards =
      state === 'damaged'
        ? 'The damaged file is kept.'
        : `To start afresh instead, move ${backupFolder(databasePath)} away.`;
    const way = backup
      ? `The last good backup is from ${backup.made_at}. Run "countersign restore" to use it. ${afterwards}`
      : 'No good backup was found. Move the file away to start afresh.';
    super('bad_file', `${databasePath} is ${state}, and nothing was changed. ${way}`);
    this.state = state;
    this.backup = backup;
  }
}
