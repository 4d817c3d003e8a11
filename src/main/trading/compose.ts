import type { UpToLibrary } from '../library/compose';
import type { SenderOf } from '../markets/accounts/venues';
import { only } from '../platform/runtime/only';
import { demoTradeHandlers } from './demo-trade/demo-trade';
import { composeSafetyCore } from './safety-core';
import { createSessionChecks } from './sessions/checks';
import { sessionHandlers } from './sessions/handlers';

export type UpToTrading = UpToLibrary & { trading: ReturnType<typeof composeTrading> };

export const needsOfTrading = ({ host, platform, markets, library }: UpToLibrary) => ({
  ...platform.base,
  ...only(host, 'databasePath', 'keepAwake'),
  ...only(platform, 'diskRoom', 'setAside', 'inbox', 'settings', 'providers'),
  ...only(markets, 'accounts', 'venues', 'calendar', 'terminals'),
  ...library.items,
});

export function composeTrading(needs: ReturnType<typeof needsOfTrading>, senderOf: SenderOf) {
  const core = composeSafetyCore(needs, senderOf);
  const parts = { ...needs, ...core, hasOpenBusiness: core.trading.hasOpenBusiness };
  const checks = createSessionChecks(parts);
  const handlers = { ...core.handlers, ...sessionHandlers({ ...parts, checks }), ...demoTradeHandlers(parts) };
  return { ...core, usersOf: checks.usersOf, handlers };
}
