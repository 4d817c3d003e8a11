import { createAi } from '../../platform/models/ai';
import { createCallLog } from '../../platform/models/call-log';
import { createHabits } from '../../platform/models/habits';
import { providerHandlers } from '../../platform/models/handlers';
import { createMeter } from '../../platform/models/meter';
import { createProviders } from '../../platform/models/providers';
import { createSecrets } from '../../platform/secrets/secrets';
import { createSessionChecks } from '../../trading/sessions/checks';
import { followConnections } from '../../trading/sessions/connection';
import { sessionHandlers } from '../../trading/sessions/handlers';
import { createSessions } from '../../trading/sessions/sessions';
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
