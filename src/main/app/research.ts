import type { WithReview } from './review';

export const composeResearch = <Parts extends WithReview>(parts: Parts) => parts;
