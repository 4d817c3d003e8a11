import { applyingTo, tighterOf } from '#engine/risk/tightness';
import type { Actor } from '#shared/actor';
import { DEFAULT_GLOBAL_LIMITS, type Limits, NO_LIMITS } from '#shared/limits';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';

/** A broker's `server/login`, or null for the global limits. */
export type Scope = string | null;

export type LimitStore = ReturnType<typeof createLimitStore>;

/** What the trader chose and what agents tightened are kept apart, since only the first may trigger a protection. */
export function createLimitStore({ db, changes }: Uses<'db' | 'changes'>) {
  const stored = storedValuesByKey<Partial<Limits>>(db, {});
  const chosen = (scope: Scope) => stored(`limits:${scope ?? 'global'}`);
  const tightened = (scope: Scope) => stored(`tightened:${scope ?? 'global'}`);
  const byTrader = (scope: Scope): Limits => ({
    ...(scope ? NO_LIMITS : DEFAULT_GLOBAL_LIMITS),
    ...chosen(scope).get(),
  });
  const get = (scope: Scope): Limits => ({ ...byTrader(scope), ...tightened(scope).get() });
  const applying = (scope: Scope) => applyingTo(get(scope), get(null));

  return {
    get,
    /** The two sets that bind an account. */
    applying,
    /** The same, as they would be had no agent tightened anything. */
    setByTrader: (scope: Scope) => applyingTo(byTrader(scope), byTrader(null)),
    tightenedByAgents: (scope: Scope): string[] => Object.keys(tightened(scope).get()),
    effective: (scope: Scope): Limits => tighterOf(...applying(scope)),

    apply(actor: Actor, scope: Scope, patch: Partial<Limits>): void {
      changes.commit(() => {
        const before = get(scope);
        const byAgents = tightened(scope).get();
        if (actor.kind === 'person') {
          chosen(scope).set({ ...byTrader(scope), ...patch });
          tightened(scope).set(Object.fromEntries(Object.entries(byAgents).filter(([name]) => !(name in patch))));
        } else {
          const differing = Object.entries(patch).filter(([name, value]) => before[name as keyof Limits] !== value);
          tightened(scope).set({ ...byAgents, ...Object.fromEntries(differing) });
        }
        changes.record(actor, 'limits.updated', scope ?? 'global', { before, patch });
      });
    },
  };
}
