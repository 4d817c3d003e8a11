import { createKillSwitch } from '../../trading/risk/halt';
import { createLimitStore } from '../../trading/risk/limits';
import { createRulebook } from '../../trading/risk/rulebook';
import type { WithLibrary } from './library';

export type WithLimits = ReturnType<typeof composeLimits>;

export function composeLimits(parts: WithLibrary) {
  const limits = createLimitStore(parts);
  return { ...parts, limits, rulebook: createRulebook({ ...parts, limits }), killSwitch: createKillSwitch(parts) };
}
