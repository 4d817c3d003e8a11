import { findingHandlers } from '../../agents/research/finding-handlers';
import { researchHandlers } from '../../agents/research/handlers';
import type { WithReview } from './review';

export const composeResearch = (parts: WithReview) => ({
  ...parts,
  handlers: { ...parts.handlers, ...researchHandlers(parts), ...findingHandlers(parts) },
});
