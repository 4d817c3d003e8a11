import { createAccounts } from '../../../src/main/accounts/accounts';
import { createVenues } from '../../../src/main/accounts/venues';
import { composeLimits } from '../../../src/main/app/limits';
import { composeRisk } from '../../../src/main/app/risk';
import { composeTrading } from '../../../src/main/app/trading';
import type { Broker } from '../../../src/main/brokers/broker';
import { createDiskRoom } from '../../../src/main/db/disk-room';
import { createChanges } from '../../../src/main/events/changes';
import type { Uses } from '../../../src/main/events/foundation';
import { createInbox } from '../../../src/main/messages/inbox';
import { createCalendar } from '../../../src/main/news/calendar';
import { followConnections } from '../../../src/main/sessions/connection';
import { sessionHandlers } from '../../../src/main/sessions/handlers';
import { createSessions } from '../../../src/main/sessions/sessions';
import { createSettings } from '../../../src/main/settings/settings';

export interface Outside extends Uses<'db' | 'clock' | 'newId' | 'log'> {
  /** The key and the standing signatures are files beside it. */
  databasePath: string;
  connect(accountId: string): Broker;
}

/** The app's own stages for limits, the order path and protections, on only the features that they use. */
export function composeSafetyCore({ connect, ...outside }: Outside) {
  const base = { ...outside, changes: createChanges(outside), onClose() {}, keepAwake() {} };
  const accounts = createAccounts(base);
  const adapter = ({ id }: { id: string }) => connect(id);
  const below = composeLimits({
    ...base,
    ...createVenues({ ...base, accounts, connectors: { practice: adapter, mt5: adapter } }),
    accounts,
    diskRoom: createDiskRoom({ ...outside, freeBytes: () => Number.POSITIVE_INFINITY }),
    inbox: createInbox(base),
    settings: createSettings(base).get,
    calendar: createCalendar(base).calendar,
  });
  const parts = { ...below, sessions: createSessions(below) };
  followConnections(parts);
  const core = composeRisk(composeTrading({ ...parts, handlers: sessionHandlers(parts) }));
  void core.trading.catchUp();
  return core;
}
