import { tighterOf } from '../../engine/risk/tightness';
import type { Actor } from '../../shared/actor';
import { DEFAULT_GLOBAL_LIMITS, type Limits, NO_LIMITS } from '../../shared/limits';
import { storedValuesByKey } from '../db/stored-value';
import type { Uses } from '../events/foundation';

/** A broker's `server/login`, or null for the global limits. */
export type Scope = string | null;

export type LimitStore = ReturnType<typeof createLimitStore>;

export function createLimitStore({ db, changes }: Uses<'db' | 'changes'>) {
  const stored = storedValuesByKey<Partial<Limits>>(db, {});
  const chosen = (scope: Scope) => stored(`limits:${scope ?? 'global'}`);
  const get = (scope: Scope): Limits => ({ ...(scope ? NO_LIMITS : DEFAULT_GLOBAL_LIMITS), ...chosen(scope).get() });

  return {
    get,
    effective: (scope: Scope): Limits => tighterOf(get(scope), get(null)),
    apply(actor: Actor, scope: Scope, patch: Partial<Limits>): void {
      changes.commit(() => {
        const before = get(scope);
        chosen(scope).set({ ...before, ...patch });
        changes.record(actor, 'limits.updated', scope ?? 'global', { before, patch });
      });
    },
  };
}
