import { PRACTICE_ACCOUNT_ID } from '../../shared/trading';
import { historyHandlers } from '../market/history-handlers';
import type { WithBrokers } from './brokers';

export type WithHistory = ReturnType<typeof composeHistory>;

export function composeHistory(parts: WithBrokers) {
  const practiceIsBusy = () => parts.hasOpenBusiness({ accountId: PRACTICE_ACCOUNT_ID });
  return { ...parts, handlers: { ...parts.handlers, ...historyHandlers({ ...parts, practiceIsBusy }) } };
}
