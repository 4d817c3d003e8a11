import type { Handlers } from '../shared/catalogue';
import type { Command } from '../shared/catalogue/orientation';
import { PRACTICE_ACCOUNT_ID } from '../shared/trading';
import { createAccounts } from './accounts/accounts';
import { accountHandlers } from './accounts/handlers';
import { type Connectors, createVenues } from './accounts/venues';
import { briefingHandlers } from './briefing/briefing';
import { createClients } from './briefing/clients';
import { gettingStartedHandlers } from './briefing/getting-started';
import { createPracticeBroker } from './brokers/practice/practice-broker';
import { openDatabase } from './db/database';
import { createChanges } from './events/changes';
import type { Foundation, Uses } from './events/foundation';
import { dataPackageOf } from './library/data-packages';
import { openBarStore } from './market/bar-store';
import { candleHandlers } from './market/candle-handlers';
import { createHistory } from './market/history';
import { historyHandlers } from './market/history-handlers';
import { symbolHandlers } from './market/symbol-handlers';
import { messageHandlers } from './messages/handlers';
import { createInbox } from './messages/inbox';
import { observationHandlers } from './observation/handlers';
import { createKillSwitch } from './risk/halt';
import { riskHandlers } from './risk/handlers';
import { createLimitStore } from './risk/limits';
import { createRiskStatus } from './risk/status';
import { createSuggestions } from './risk/suggestions';
import { sessionHandlers } from './sessions/handlers';
import { createSessions } from './sessions/sessions';
import { createSettings } from './settings/settings';
import { startApprovalToasts } from './toasts/approval-toasts';
import type { Toaster } from './toasts/toaster';
import { openSigner } from './trading/path/signer';
import { createTrading } from './trading/trading';
import { trader } from './transport/callers';
import { createDispatch } from './transport/dispatch';

/** Everything that the core takes from outside. A shell supplies it. */
export interface Surroundings extends Uses<'clock' | 'newId' | 'log'> {
  databasePath: string;
  toaster: Toaster;
  /** Starts our stdio MCP server on this database. */
  mcpServer: Command;
  /** Brings the UI in front of the trader. */
  raiseUi(): void;
  /** Stands between the app and each broker adapter. */
  wrapConnectors?(connectors: Connectors): Connectors;
}

export type App = Awaited<ReturnType<typeof createApp>>;

/** The composition root: the only place that knows every feature. They are made lowest first. */
export async function createApp(outside: Surroundings) {
  const { databasePath, clock, newId, log, toaster, mcpServer } = outside;
  const db = openDatabase(databasePath);
  const changes = createChanges({ db, clock, log });
  const base: Foundation = { db, changes, clock, newId, log };
  const inbox = createInbox(base);
  const settings = createSettings(base);

  const barStore = openBarStore(`${databasePath}.bars`);
  const history = createHistory(barStore.shelf('import'));
  const practice = createPracticeBroker({ ...base, history });
  const adapters: Connectors = { practice: () => practice };
  const accounts = createAccounts(base);
  const connectors = outside.wrapConnectors?.(adapters) ?? adapters;
  const { venues, senderOf, close: disconnect } = createVenues({ db, accounts, connectors });

  const limits = createLimitStore(base);
  const suggestions = createSuggestions({ ...base, inbox, limits });
  const killSwitch = createKillSwitch({ ...base, inbox });
  const sessions = createSessions(base);

  const signer = openSigner(`${databasePath}.key`);
  const trading = createTrading({
    ...base,
    accounts,
    venues,
    senderOf,
    sessions,
    limits,
    killSwitch,
    inbox,
    signer,
    settings: settings.get,
  });
  const { hasOpenBusiness } = trading;
  const riskStatusOf = createRiskStatus({ limits, killSwitch, snapshotOf: trading.snapshotOf });
  const clients = createClients(base);

  const handlers: Handlers = {
    ...settings.handlers,
    ...messageHandlers(base),
    ...accountHandlers(venues),
    ...symbolHandlers(venues),
    ...candleHandlers(venues, history),
    ...historyHandlers({
      changes,
      history,
      replay: practice.replay,
      practiceIsBusy: () => hasOpenBusiness({ accountId: PRACTICE_ACCOUNT_ID }),
    }),
    ...riskHandlers({ venues, limits, suggestions, killSwitch, riskStatusOf }),
    ...sessionHandlers({ sessions, accounts, venues, killSwitch, dataPackageOf, hasOpenBusiness }),
    ...trading.handlers,
    ...observationHandlers({ venues, sessions, trading, riskStatusOf, dataPackageOf }),
    ...briefingHandlers({ clock, venues, sessions, killSwitch, clients, trading, riskStatusOf }),
    ...gettingStartedHandlers({ changes, mcpServer }),
  };
  const dispatch = createDispatch(handlers, log);

  const stopToasts = startApprovalToasts({
    changes,
    clock,
    toaster,
    accounts,
    requests: trading.requests,
    settings: settings.get,
    decide: (request_id, decision) => void dispatch(trader('toast'), 'decide_trade_request', { request_id, decision }),
    showCard(requestId) {
      outside.raiseUi();
      changes.signal({ type: 'show_request', requestId });
    },
  });

  void trading.catchUp();

  return {
    dispatch,
    changes,
    clients,

    /** Whether the app has work to do even with nobody connected. */
    isNeeded: (): boolean =>
      venues.all().some(({ account, money }) => money === 'real' && hasOpenBusiness({ accountId: account.id })),

    async close(): Promise<void> {
      stopToasts();
      await trading.close();
      await disconnect();
      barStore.close();
      db.$client.close();
    },
  };
}
