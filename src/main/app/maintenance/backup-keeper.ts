import { renameSync, rmSync } from 'node:fs';
import PQueue from 'p-queue';
import { type Actor, SYSTEM } from '#shared/actor';
import type { Handlers } from '#shared/catalogue';
import type { Backup } from '#shared/catalogue/system';
import { AppError, messageOf } from '#shared/errors';
import { DAY_MS, MINUTE_MS } from '#shared/units';
import type { Venues } from '../../markets/accounts/venues';
import {
  backupFolder,
  backupPath,
  listBackups,
  newBackupPath,
  partialPath,
  removePartialBackups,
} from '../../platform/db/backups';
import { type DiskRoom, LOW_BYTES } from '../../platform/db/disk-room';
import { foldJournal, removeWithJournal } from '../../platform/db/files';
import { pendingRestore } from '../../platform/db/restore';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import { repeat } from '../../platform/runtime/clock';

const KEPT = { daily: 7, manual: 10 };

interface Needs extends Uses<'db' | 'changes' | 'clock' | 'log' | 'databasePath'> {
  diskRoom: DiskRoom;
  inbox: Inbox;
  venues: Venues;
}

/** Makes a backup each day, and watches the room on the disk. */
export function startBackupKeeper({ db, changes, clock, log, databasePath, diskRoom, inbox, venues }: Needs) {
  const turns = new PQueue({ concurrency: 1 });
  const ofKind = (kind: string) => listBackups(databasePath).filter((backup) => backup.kind === kind);
  let lastComplaint = '';

  async function backUp(actor: Actor, kind: keyof typeof KEPT): Promise<Backup> {
    const bytes =
      Number(db.$client.pragma('page_count', { simple: true })) *
      Number(db.$client.pragma('page_size', { simple: true }));
    if (diskRoom.free() - bytes < LOW_BYTES) throw new AppError('conflict', 'The disk has no room for a backup.');
    const path = newBackupPath(databasePath, kind, clock.now());
    try {
      // In steps, between which orders go on.
      await db.$client.backup(partialPath(path));
      foldJournal(partialPath(path));
      renameSync(partialPath(path), path);
    } finally {
      removeWithJournal(partialPath(path));
    }
    for (const { name } of ofKind(kind).slice(KEPT[kind]))
      if (name !== pendingRestore(databasePath)) rmSync(backupPath(databasePath, name));
    changes.record(actor, 'backup.made', kind);
    return ofKind(kind)[0] as Backup;
  }

  function keepReserve(): void {
    try {
      if (venues.all().some(({ money }) => money === 'real')) diskRoom.keepReserve();
    } catch (err) {
      log.warn({ err }, 'The reserve file could not be made');
    }
  }

  async function lookAround(): Promise<void> {
    keepReserve();
    if (diskRoom.isLow())
      throw new Error('The disk is nearly full, so new entries are refused. Closing still works. Free some space.');
    const [latest] = ofKind('daily');
    if (!latest || clock.now() - Date.parse(latest.made_at) >= DAY_MS) await backUp(SYSTEM, 'daily');
    lastComplaint = '';
  }

  function complain(error: unknown): void {
    if (messageOf(error) === lastComplaint) return;
    lastComplaint = messageOf(error);
    inbox.post({ category: 'system', severity: 'critical', title: 'Your data is at risk', body: lastComplaint });
  }

  removePartialBackups(databasePath);
  keepReserve();
  const stopListening = changes.on('account.', keepReserve);

  // If even the message cannot be written, the next look tries again.
  const stop = repeat(clock, MINUTE_MS, () =>
    turns
      .add(lookAround)
      .catch(complain)
      .catch(() => {
        lastComplaint = '';
      }),
  );

  const handlers: Handlers<'list_backups' | 'back_up_now'> = {
    list_backups: () => ({
      backups: listBackups(databasePath),
      folder: backupFolder(databasePath),
      free_bytes: diskRoom.free(),
      pending_restore: pendingRestore(databasePath),
    }),
    back_up_now: async (_input, { actor }) => ({ backup: await turns.add(() => backUp(actor, 'manual')) }),
  };

  return {
    handlers,
    close() {
      stop();
      stopListening();
      return turns.onIdle();
    },
  };
}
