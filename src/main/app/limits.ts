import { createKillSwitch } from '../risk/halt';
import { createLimitStore } from '../risk/limits';
import { createRulebook } from '../risk/rulebook';
import type { WithLibrary } from './library';

export type WithLimits = ReturnType<typeof composeLimits>;

export function composeLimits(parts: WithLibrary) {
  const limits = createLimitStore(parts);
  return { ...parts, limits, rulebook: createRulebook({ ...parts, limits }), killSwitch: createKillSwitch(parts) };
}
