import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import type { Actor } from '../../shared/actor';
import { AppError, notFound } from '../../shared/errors';
import { LIMIT_LABELS, type LimitName, type Limits } from '../../shared/limits';
import type { Uses } from '../events/foundation';
import type { Inbox } from '../messages/inbox';
import type { LimitStore, Scope } from './limits';
import { riskSuggestions } from './tables';

const MAX_OPEN_SUGGESTIONS = 20;

interface Needs extends Uses<'db' | 'changes' | 'clock' | 'newId'> {
  inbox: Inbox;
  limits: LimitStore;
}

interface Suggestion {
  scope: Scope;
  scopeName: string;
  patch: Partial<Limits>;
  reason: string | undefined;
}

function spell(value: Limits[LimitName] | undefined): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return String(value ?? 'off');
}

export type Suggestions = ReturnType<typeof createSuggestions>;

/** An agent's wish to loosen a limit. It changes nothing until the trader applies it from the inbox. */
export function createSuggestions({ db, changes, clock, newId, inbox, limits }: Needs) {
  return {
    suggest(actor: Actor, { scope, scopeName, patch, reason }: Suggestion): void {
      const open = db.select().from(riskSuggestions).where(eq(riskSuggestions.status, 'open')).all();
      if (open.some((other) => other.login === scope && isDeepStrictEqual(other.patch, patch))) return;
      if (open.length >= MAX_OPEN_SUGGESTIONS) {
        throw new AppError(
          'rate_limited',
          `${open.length} suggestions already wait for the trader, which is the limit.`,
        );
      }
      const before = limits.effective(scope);
      const lines = (Object.keys(patch) as LimitName[]).map(
        (name) => `${LIMIT_LABELS[name]}: ${spell(before[name])} → ${spell(patch[name])}`,
      );
      const id = newId('sug');
      changes.commit(() => {
        db.insert(riskSuggestions).values({ id, login: scope, patch, status: 'open', createdAt: clock.now() }).run();
        changes.record(actor, 'limits.suggested', id, { scope, patch });
        inbox.post({
          category: 'risk',
          severity: 'warning',
          title: `${actor.name} suggests loosening ${scopeName}`,
          body: lines.join('\n'),
          quoted: reason,
          action: { kind: 'decide_suggestion', id },
        });
      });
    },

    decide(actor: Actor, id: string, status: 'applied' | 'dismissed'): void {
      const suggestion = db.select().from(riskSuggestions).where(eq(riskSuggestions.id, id)).get();
      if (!suggestion) throw notFound('suggestion', id, 'list_messages');
      if (suggestion.status !== 'open') return;
      changes.commit(() => {
        db.update(riskSuggestions).set({ status }).where(eq(riskSuggestions.id, id)).run();
        if (status === 'applied') limits.apply(actor, suggestion.login, suggestion.patch);
        inbox.resolve({ kind: 'decide_suggestion', id }, status === 'applied' ? 'Applied' : 'Dismissed', {
          seen: true,
        });
        changes.record(actor, `suggestion.${status}`, id);
      });
    },
  };
}
