import { PRACTICE_ACCOUNT_ID } from '#shared/trading';
import { historyHandlers } from '../../markets/prices/history-handlers';
import { importHandlers } from '../../markets/prices/import/handlers';
import type { WithBrokers } from './brokers';

export type WithHistory = ReturnType<typeof composeHistory>;

export function composeHistory(parts: WithBrokers) {
  const practiceIsBusy = () => parts.hasOpenBusiness({ accountId: PRACTICE_ACCOUNT_ID });
  // An import cleans up in the bar store, so it must end before that closes.
  parts.onClose(parts.jobs.close);
  const handlers = { ...parts.handlers, ...historyHandlers({ ...parts, practiceIsBusy }), ...importHandlers(parts) };
  return { ...parts, handlers };
}
