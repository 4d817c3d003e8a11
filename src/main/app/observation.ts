import { createContext } from '../context/context';
import { observationHandlers } from '../observation/handlers';
import { createLastSeen } from '../observation/last-seen';
import { createMarketObserver } from '../observation/market';
import { createObserver } from '../observation/observe';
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
