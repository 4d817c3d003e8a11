import type { WithStrategies } from './strategies';

export type WithReview = ReturnType<typeof composeReview>;

export function composeReview(parts: WithStrategies) {
  return parts;
}
