import type { WithTrading } from './trading';

export const composeTerminals = <Parts extends WithTrading>(parts: Parts) => parts;
