import { createAccounts } from '../accounts/accounts';
import { accountHandlers } from '../accounts/handlers';
import { type Connectors, createVenues } from '../accounts/venues';
import { createPracticeBroker } from '../brokers/practice/practice-broker';
import { openBarStore } from '../market/bar-store';
import { createHistory } from '../market/history';
import type { WithJobs } from './jobs';

export type WithBrokers = ReturnType<typeof composeBrokers>;

export function composeBrokers(parts: WithJobs) {
  const barStore = openBarStore(`${parts.databasePath}.bars`);
  parts.onClose(barStore.close);
  const history = createHistory(barStore.shelf('import'));
  const practice = createPracticeBroker({ ...parts, history });
  const adapters: Connectors = { practice: () => practice };
  const accounts = createAccounts(parts);
  const { venues, senderOf, close } = createVenues({
    ...parts,
    accounts,
    connectors: parts.wrapConnectors?.(adapters) ?? adapters,
  });
  parts.onClose(close);
  const handlers = { ...parts.handlers, ...accountHandlers(venues) };
  return { ...parts, barStore, history, replay: practice.replay, accounts, venues, senderOf, handlers };
}
