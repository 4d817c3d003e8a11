import { openDatabase } from '../../platform/db/database';
import { createDiskRoom } from '../../platform/db/disk-room';
import { swapInBackup } from '../../platform/db/restore';
import { createChanges } from '../../platform/events/changes';
import { messageHandlers } from '../../platform/inbox/handlers';
import { createInbox } from '../../platform/inbox/inbox';
import { createSetAside } from '../../platform/inbox/set-aside';
import { createSettings } from '../../platform/settings/settings';
import type { Surroundings } from './surroundings';

export interface Lifetime {
  /** Runs at shutdown, last registered first. */
  onClose(close: () => unknown): void;
  /** While this holds, a background app does not exit for want of clients. */
  neededWhile(isBusy: () => boolean): void;
  /** The order path's answer, for the features below it. Not to be called while they are being made. */
  hasOpenBusiness(filter: { accountId?: string; sessionId?: string }): boolean;
}

export type Core = ReturnType<typeof composeCore>;

export function composeCore(outside: Surroundings & Lifetime) {
  const { calledOff } = swapInBackup(outside.databasePath, outside.clock.now());
  const db = openDatabase(outside.databasePath);
  const diskRoom = createDiskRoom(outside);
  diskRoom.watch(db.$client);
  outside.onClose(() => db.$client.close());
  const base = { ...outside, db, changes: createChanges({ ...outside, db }) };
  const settings = createSettings(base);
  const inbox = createInbox(base);
  return {
    ...base,
    diskRoom,
    inbox,
    setAside: createSetAside({ ...base, inbox }),
    restoreCalledOff: calledOff,
    settings: settings.get,
    handlers: { ...settings.handlers, ...messageHandlers(base) },
  };
}
