import { createAi } from '../ai/ai';
import { createCallLog } from '../ai/call-log';
import { createHabits } from '../ai/habits';
import { providerHandlers } from '../ai/handlers';
import { createMeter } from '../ai/meter';
import { createProviders } from '../ai/providers';
import { createSecrets } from '../secrets/secrets';
import { createSessionChecks } from '../sessions/checks';
import { followConnections } from '../sessions/connection';
import { sessionHandlers } from '../sessions/handlers';
import { createSessions } from '../sessions/sessions';
import type { WithLimits } from './limits';

export type WithSessions = ReturnType<typeof composeSessions>;

export function composeSessions(below: WithLimits) {
  const records = { secrets: createSecrets(below), calls: createCallLog(below), habits: createHabits(below) };
  const models = { ...records, providers: createProviders(below), meter: createMeter({ ...below, ...records }) };
  const parts = { ...below, ...models, ai: createAi({ ...below, ...models }), sessions: createSessions(below) };
  followConnections(parts);
  const checks = createSessionChecks(parts);
  const handlers = {
    ...parts.handlers,
    ...sessionHandlers({ ...parts, checks }),
    ...providerHandlers({ ...parts, usersOf: checks.usersOf }),
  };
  return { ...parts, sessionsUsing: checks.usersOf, handlers };
}
