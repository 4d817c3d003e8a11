import type { z } from 'zod';
import type { Actor } from '#shared/actor';
import type { haltSchema } from '#shared/catalogue/risk';
import { toIso } from '#shared/units';
import { storedValue } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';

type Halt = z.infer<typeof haltSchema>;

export type KillSwitch = ReturnType<typeof createKillSwitch>;

/** Sessions and the order path act on `halt.engaged`; every entry also reads the switch itself. */
export function createKillSwitch({ db, changes, clock, inbox }: Uses<'db' | 'changes' | 'clock'> & { inbox: Inbox }) {
  const stored = storedValue<Halt | null>(db, 'halt', null);
  return {
    current: stored.get,

    engage: (actor: Actor, reason: string): Halt =>
      stored.get() ??
      changes.commit(() => {
        const halt = { reason, by: actor, at: toIso(clock.now()) };
        stored.set(halt);
        changes.record(actor, 'halt.engaged', 'halt', { reason });
        inbox.post({
          category: 'risk',
          severity: 'critical',
          title: actor.kind === 'person' ? 'You halted trading' : `${actor.name} halted trading`,
          body: 'Sessions are stopped and new entries are blocked until you lift the halt. Open trades stay open.',
          quoted: actor.kind === 'person' ? undefined : reason,
        });
        return halt;
      }),

    lift(actor: Actor): void {
      if (!stored.get()) return;
      changes.commit(() => {
        stored.set(null);
        changes.record(actor, 'halt.lifted', 'halt');
      });
    },
  };
}
