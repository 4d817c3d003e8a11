import { observationHandlers } from '../observation/handlers';
import { createLastSeen } from '../observation/last-seen';
import { createObserver } from '../observation/observe';
import type { WithRisk } from './risk';

export type WithObservation = ReturnType<typeof composeObservation>;

export function composeObservation(parts: WithRisk) {
  const { remember, of: lastSeen } = createLastSeen(parts.clock);
  const observe = createObserver({ ...parts, remember });
  return {
    ...parts,
    observe,
    lastSeen,
    handlers: { ...parts.handlers, ...observationHandlers({ ...parts, observe }) },
  };
}
