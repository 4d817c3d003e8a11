import type { WithAutopilot } from './autopilot';

export type WithStrategies = ReturnType<typeof composeStrategies>;

export function composeStrategies(parts: WithAutopilot) {
  return parts;
}
