import { sessionHandlers } from '../sessions/handlers';
import { createSessions } from '../sessions/sessions';
import type { WithLimits } from './limits';

export type WithSessions = ReturnType<typeof composeSessions>;

export function composeSessions(parts: WithLimits) {
  const sessions = createSessions(parts);
  return { ...parts, sessions, handlers: { ...parts.handlers, ...sessionHandlers({ ...parts, sessions }) } };
}
