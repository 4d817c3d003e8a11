import { briefingHandlers } from '../briefing/briefing';
import { createClients } from '../briefing/clients';
import { gettingStartedHandlers } from '../briefing/getting-started';
import type { WithReview } from './review';

export function composeOrientation(parts: WithReview) {
  const clients = createClients(parts);
  const handlers = { ...parts.handlers, ...briefingHandlers({ ...parts, clients }), ...gettingStartedHandlers(parts) };
  return { ...parts, clients, handlers };
}
