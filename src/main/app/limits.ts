import { createKillSwitch } from '../risk/halt';
import { createLimitStore } from '../risk/limits';
import { createSuggestions } from '../risk/suggestions';
import type { WithLibrary } from './library';

export type WithLimits = ReturnType<typeof composeLimits>;

export function composeLimits(parts: WithLibrary) {
  const limits = createLimitStore(parts);
  return {
    ...parts,
    limits,
    suggestions: createSuggestions({ ...parts, limits }),
    killSwitch: createKillSwitch(parts),
  };
}
