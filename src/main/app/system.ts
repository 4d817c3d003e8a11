import { SYSTEM } from '../../shared/actor';
import { finishRestore, pendingRestore } from '../db/backups';
import { startBackupKeeper } from '../system/backup-keeper';
import { diagnosticsHandlers } from '../system/diagnostics';
import { licenceHandlers } from '../system/licence';
import { startupHandlers } from '../system/startup';
import type { WithReview } from './review';

export function composeSystem(parts: WithReview) {
  const { databasePath, killSwitch } = parts;
  if (pendingRestore(databasePath) !== null) {
    killSwitch.engage(
      SYSTEM,
      'A backup was restored. Check your positions and limits, and sign mandates and protections again.',
    );
    finishRestore(databasePath);
  }
  const backups = startBackupKeeper(parts);
  parts.onClose(backups.close);
  return { ...backups.handlers, ...diagnosticsHandlers(parts), ...startupHandlers(parts), ...licenceHandlers(parts) };
}
