import { createAi } from '../ai/ai';
import { createCallLog } from '../ai/call-log';
import { providerHandlers } from '../ai/handlers';
import { createProviders } from '../ai/providers';
import { createSecrets } from '../secrets/secrets';
import { followConnections } from '../sessions/connection';
import { sessionHandlers } from '../sessions/handlers';
import { createSessions } from '../sessions/sessions';
import type { WithLimits } from './limits';

export type WithSessions = ReturnType<typeof composeSessions>;

export function composeSessions(below: WithLimits) {
  const models = { secrets: createSecrets(below), providers: createProviders(below), calls: createCallLog(below) };
  const parts = { ...below, ...models, ai: createAi({ ...below, ...models }), sessions: createSessions(below) };
  followConnections(parts);
  const usersOf = () => [];
  const handlers = { ...parts.handlers, ...sessionHandlers(parts), ...providerHandlers({ ...parts, usersOf }) };
  return { ...parts, handlers };
}
