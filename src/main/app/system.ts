import { startBackupKeeper } from '../system/backup-keeper';
import { diagnosticsHandlers } from '../system/diagnostics';
import { licenceHandlers } from '../system/licence';
import { concludeRestore, restoreHandlers } from '../system/restores';
import { startupHandlers } from '../system/startup';
import type { WithReview } from './review';

export function composeSystem(parts: WithReview) {
  concludeRestore(parts);
  const backups = startBackupKeeper(parts);
  parts.onClose(backups.close);
  return {
    ...backups.handlers,
    ...restoreHandlers(parts),
    ...diagnosticsHandlers(parts),
    ...startupHandlers(parts),
    ...licenceHandlers(parts),
  };
}
