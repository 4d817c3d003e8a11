import { findingHandlers } from '../research/finding-handlers';
import { researchHandlers } from '../research/handlers';
import type { WithReview } from './review';

export const composeResearch = (parts: WithReview) => ({
  ...parts,
  handlers: { ...parts.handlers, ...researchHandlers(parts), ...findingHandlers(parts) },
});
