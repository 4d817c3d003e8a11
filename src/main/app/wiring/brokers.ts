import { createAccounts } from '../../markets/accounts/accounts';
import { accountHandlers } from '../../markets/accounts/handlers';
import { createTerminalChecks } from '../../markets/accounts/terminal-checks';
import { terminalHandlers } from '../../markets/accounts/terminal-handlers';
import { createTerminals } from '../../markets/accounts/terminals';
import { type Connectors, createVenues } from '../../markets/accounts/venues';
import { createPython } from '../../markets/brokers/mt5/python';
import { createPracticeBroker } from '../../markets/brokers/practice/practice-broker';
import { setAsideDamagedBars } from '../../markets/prices/bar-damage';
import { openBarStore } from '../../markets/prices/bar-store';
import { createHistory } from '../../markets/prices/history';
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
