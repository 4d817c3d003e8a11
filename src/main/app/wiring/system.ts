import { startBackupKeeper } from '../maintenance/backup-keeper';
import { diagnosticsHandlers } from '../maintenance/diagnostics';
import { licenceHandlers } from '../maintenance/licence';
import { concludeRestore, restoreHandlers } from '../maintenance/restores';
import { startupHandlers } from '../maintenance/startup';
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
