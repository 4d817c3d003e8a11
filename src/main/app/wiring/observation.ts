import { createContext } from '../../agents/analyses/context';
import { observationHandlers } from '../../agents/data-packages/handlers';
import { createLastSeen } from '../../agents/data-packages/last-seen';
import { createMarketObserver } from '../../agents/data-packages/market';
import { createObserver } from '../../agents/data-packages/observe';
import type { WithRisk } from './risk';

export type WithObservation = ReturnType<typeof composeObservation>;

/** What a session sees: its data package, and its context layers. */
export function composeObservation(parts: WithRisk) {
  const { remember, of: lastSeen } = createLastSeen(parts.clock);
  const observeMarket = createMarketObserver(parts);
  const observe = createObserver({ ...parts, observeMarket, remember });
  const { context, handlers: contextHandlers } = createContext({ ...parts, observeMarket });
  const handlers = { ...parts.handlers, ...observationHandlers({ ...parts, observe }), ...contextHandlers };
  return { ...parts, observe, observeMarket, lastSeen, context, handlers };
}
