import { SYSTEM } from '#shared/actor';
import type { Handlers } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import {
  cancelRestore,
  finishRestore,
  isJustRestored,
  OUTLIVE_A_RESTORE,
  pendingRestore,
  scheduleRestore,
} from '../../platform/db/restore';
import { storedValue } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Standing } from '../../trading/orders/path/standing';
import type { KillSwitch } from '../../trading/risk/halt';

interface Needs extends Uses<'db' | 'changes' | 'databasePath'> {
  /** Why the restore that was scheduled for this start was not made. */
  restoreCalledOff: string | null;
  inbox: Inbox;
  killSwitch: KillSwitch;
  standing: Standing;
}

/** The channels that could not be carried over, as when the replaced database was damaged. */
function channelsLost({ db, standing }: Needs): string[] {
  return Object.entries(OUTLIVE_A_RESTORE).flatMap(([name, label]) => {
    const value = storedValue(db, name, null).get();
    const neverSetUp = value === null && standing.whyVoid(name) !== null;
    return neverSetUp || standing.holds(name, value) ? [] : label;
  });
}

/** Halts an app that starts on a restored backup, and tells the trader how the restore went. */
export function concludeRestore(needs: Needs): void {
  const { changes, databasePath, restoreCalledOff, inbox, killSwitch } = needs;
  const tell = (title: string, body: string) => inbox.post({ category: 'system', severity: 'critical', title, body });
  if (restoreCalledOff) tell('The backup was not restored', `${restoreCalledOff} Your data is as it was.`);
  if (!isJustRestored(databasePath)) return;

  const lost = channelsLost(needs);
  const channels =
    lost.length > 0
      ? `${lost.join(' and ')} could not be kept, and must be set up again under Alerts.`
      : 'Email and Telegram stay as you last set them.';
  changes.commit(() => {
    killSwitch.engage(SYSTEM, 'A backup was restored. Check your positions and limits before you trade.');
    tell(
      'A backup was restored',
      `Protections, mandates and client grants are off until you give them again. ${channels} ` +
        'Check your positions and limits, and then lift the halt.',
    );
  });
  finishRestore(databasePath);
}

export const restoreHandlers = ({
  changes,
  databasePath,
  killSwitch,
}: Needs): Handlers<'restore_backup' | 'cancel_restore'> => ({
  restore_backup({ name }, { actor }) {
    scheduleRestore(databasePath, name);
    killSwitch.engage(actor, 'Halted to restore a backup.');
    changes.record(actor, 'backup.restore_scheduled', name);
    return {};
  },
  cancel_restore(_input, { actor }) {
    const name = pendingRestore(databasePath);
    if (name === null) throw new AppError('conflict', 'No restore is waiting.');
    cancelRestore(databasePath);
    changes.record(actor, 'backup.restore_cancelled', name);
    return {};
  },
});
