import type { UpToLibrary } from '../library/compose';
import type { SenderOf } from '../markets/accounts/venues';
import { demoTradeHandlers } from './demo-trade/demo-trade';
import { composeSafetyCore, needsOfSafetyCore } from './safety-core';
import { createSessionChecks } from './sessions/checks';
import { sessionHandlers } from './sessions/handlers';

export type UpToTrading = UpToLibrary & { trading: ReturnType<typeof composeTrading> };

export const needsOfTrading = (lower: UpToLibrary) => ({
  ...needsOfSafetyCore(lower),
  ...lower.library.items,
  terminals: lower.markets.terminals,
});

export function composeTrading(needs: ReturnType<typeof needsOfTrading>, senderOf: SenderOf) {
  const core = composeSafetyCore(needs, senderOf);
  const parts = { ...needs, ...core, hasOpenBusiness: core.trading.hasOpenBusiness };
  const checks = createSessionChecks(parts);
  const handlers = { ...core.handlers, ...sessionHandlers({ ...parts, checks }), ...demoTradeHandlers(parts) };
  return { ...core, usersOf: checks.usersOf, handlers };
}
