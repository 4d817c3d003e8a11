import { composeLimits } from '../../../src/main/app/wiring/limits';
import { composeRisk } from '../../../src/main/app/wiring/risk';
import { composeTrading } from '../../../src/main/app/wiring/trading';
import { createAccounts } from '../../../src/main/markets/accounts/accounts';
import { createVenues } from '../../../src/main/markets/accounts/venues';
import type { Broker } from '../../../src/main/markets/brokers/broker';
import { createCalendar } from '../../../src/main/markets/calendar/calendar';
import { createDiskRoom } from '../../../src/main/platform/db/disk-room';
import { createChanges } from '../../../src/main/platform/events/changes';
import type { Uses } from '../../../src/main/platform/events/foundation';
import { createInbox } from '../../../src/main/platform/inbox/inbox';
import { createSettings } from '../../../src/main/platform/settings/settings';
import { followConnections } from '../../../src/main/trading/sessions/connection';
import { sessionHandlers } from '../../../src/main/trading/sessions/handlers';
import { createSessions } from '../../../src/main/trading/sessions/sessions';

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
