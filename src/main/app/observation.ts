import { observationHandlers } from '../observation/handlers';
import type { WithRisk } from './risk';

export type WithObservation = ReturnType<typeof composeObservation>;

export function composeObservation(parts: WithRisk) {
  return { ...parts, handlers: { ...parts.handlers, ...observationHandlers(parts) } };
}
