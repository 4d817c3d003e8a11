import { createAccounts } from '../accounts/accounts';
import { accountHandlers } from '../accounts/handlers';
import { createTerminalChecks } from '../accounts/terminal-checks';
import { terminalHandlers } from '../accounts/terminal-handlers';
import { createTerminals } from '../accounts/terminals';
import { type Connectors, createVenues } from '../accounts/venues';
import { createPython } from '../brokers/mt5/python';
import { createPracticeBroker } from '../brokers/practice/practice-broker';
import { setAsideDamagedBars } from '../market/bar-damage';
import { openBarStore } from '../market/bar-store';
import { createHistory } from '../market/history';
import type { WithJobs } from './jobs';

export type WithBrokers = ReturnType<typeof composeBrokers>;

export function composeBrokers(parts: WithJobs) {
  const barsPath = `${parts.databasePath}.bars`;
  setAsideDamagedBars(barsPath, parts.setAside);
  const barStore = openBarStore(barsPath, { isDiskLow: parts.diskRoom.isLow });
  parts.onClose(barStore.close);
  const history = createHistory(barStore.shelf('import'));
  const practice = createPracticeBroker({ ...parts, history });
  const accounts = createAccounts(parts);
  const python = createPython(parts);
  const terminals = createTerminals({ ...parts, accounts, python, shelfFor: barStore.shelf });
  const adapters: Connectors = { practice: () => practice, mt5: terminals.connect };
  const { venues, senderOf, close } = createVenues({
    ...parts,
    accounts,
    connectors: parts.wrapConnectors?.(adapters) ?? adapters,
  });
  parts.onClose(close);
  const needs = { ...parts, accounts, venues, terminals, python };
  const checkTerminals = createTerminalChecks(needs);
  const handlers = { ...parts.handlers, ...accountHandlers(needs), ...terminalHandlers({ ...needs, checkTerminals }) };
  return {
    ...parts,
    barStore,
    history,
    replay: practice.replay,
    accounts,
    venues,
    terminals,
    checkTerminals,
    senderOf,
    handlers,
  };
}
