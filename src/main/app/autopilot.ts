import type { WithObservation } from './observation';

export type WithAutopilot = ReturnType<typeof composeAutopilot>;

export function composeAutopilot(parts: WithObservation) {
  return parts;
}
