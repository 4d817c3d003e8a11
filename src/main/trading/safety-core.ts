import { only } from '#shared/records';
import type { SenderOf, Venue } from '../markets/accounts/venues';
import type { UpToMarkets } from '../markets/compose';
import { mandateHandlers } from './mandates/handlers';
import { createMandateStore } from './mandates/mandate-store';
import { createMandates } from './mandates/mandates';
import { createTrading } from './orders/orders';
import { openSignatures } from './orders/path/signatures';
import { createAgreements } from './protections/agreements';
import { createBlindSpots } from './protections/blind-spots';
import { createExpiryNotices } from './protections/expiry-notices';
import { createGuard } from './protections/guard';
import { type Deputy, startMonitor } from './protections/monitor';
import { createNewsNotices } from './protections/news-notices';
import { createSweeper } from './protections/sweeper';
import { stayAwakeWhileExposed } from './protections/wakefulness';
import { createKillSwitch } from './risk/halt';
import { riskHandlers } from './risk/handlers';
import { createLimitStore } from './risk/limits';
import { createRecorder } from './risk/recorder';
import { createRulebook } from './risk/rulebook';
import { createRequestsToday } from './risk/server-requests';
import { limitHandlers } from './risk/settings-handlers';
import { createRiskStatus } from './risk/status';
import { createSuggestions } from './risk/suggestions';
import { followConnections } from './sessions/connection';
import { createSessions } from './sessions/sessions';

export const needsOfSafetyCore = ({ host, platform, markets }: UpToMarkets) => ({
  ...platform.base,
  ...only(host, 'databasePath', 'keepAwake'),
  ...only(platform, 'diskRoom', 'setAside', 'inbox', 'settings', 'providers'),
  ...only(markets, 'accounts', 'venues', 'calendar'),
});

const NO_DEPUTY: Deputy = { relieve: async () => true, brief() {}, beat() {} };

/** The limits, the order path and the protections. They need no library, so the simulation can run them alone. */
export function composeSafetyCore(needs: ReturnType<typeof needsOfSafetyCore>, senderOf: SenderOf, deputy = NO_DEPUTY) {
  const limits = createLimitStore(needs);
  const rules = { limits, rulebook: createRulebook({ ...needs, limits }), killSwitch: createKillSwitch(needs) };
  const sessions = createSessions(needs);
  followConnections({ ...needs, sessions });

  const path = { ...needs, ...rules, sessions, ...openSignatures(needs) };
  const trading = createTrading({ ...path, senderOf });
  needs.onClose(trading.close);
  const parts = { ...path, trading, readings: trading.snapshots, store: createMandateStore(path) };
  const mandates = createMandates(parts);

  const agreements = createAgreements(parts);
  const guard = createGuard({ ...parts, agreements, sweeper: createSweeper(parts) });
  rules.rulebook.addBar(guard.bar);
  const tellers = {
    record: createRecorder(parts),
    noticeExpiry: createExpiryNotices(parts),
    noticeNews: createNewsNotices(parts),
    blindSpots: createBlindSpots({ ...parts, agreements, guard }),
  };
  needs.onClose(startMonitor({ ...parts, ...tellers, guard, deputy, busyVenues: trading.reader.busyVenues }));
  needs.onClose(stayAwakeWhileExposed(parts));
  const riskStatusOf = createRiskStatus({
    ...parts,
    requestsToday: createRequestsToday(parts),
    agreementOf: guard.agreementOf,
  });

  return {
    ...only(parts, 'limits', 'killSwitch', 'sessions', 'signer', 'standing', 'trading', 'rulebook'),
    guard,
    mandates,
    agreements,
    riskStatusOf,
    snapshotOf: async (venue: Venue) => (await rules.rulebook.assess(venue, parts.readings)).own.snapshot,
    handlers: {
      ...trading.handlers,
      ...mandateHandlers({ ...parts, mandates }),
      ...limitHandlers({ ...parts, suggestions: createSuggestions(parts) }),
      ...riskHandlers({
        ...parts,
        riskStatusOf,
        venueOf({ account_id, mode, session_id }) {
          const session = session_id === undefined ? null : parts.sessions.get(session_id);
          return parts.venues.get(session?.accountId ?? account_id, session?.mode ?? mode, session?.id);
        },
      }),
      ...agreements.handlers,
    },
  };
}
