import type { Actor } from '#shared/actor';
import type { ClientView } from '#shared/catalogue/orientation';
import { toIso } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import type { Cancel } from '../../platform/runtime/clock';

export type Clients = ReturnType<typeof createClients>;

/** The agents that are connected now. */
export function createClients({ changes, clock }: Uses<'changes' | 'clock'>) {
  const connected = new Set<ClientView>();
  return {
    list: (): ClientView[] => [...connected],
    /** At shutdown: connections close after the database does. */
    forgetAll: (): void => connected.clear(),
    /** Returns the function to call when the client leaves. */
    join(actor: Actor, profile: string): Cancel {
      const client = { name: actor.name, profile, connected_at: toIso(clock.now()) };
      connected.add(client);
      changes.record(actor, 'client.connected', actor.name, { profile });
      return () => {
        if (connected.delete(client)) changes.record(actor, 'client.disconnected', actor.name);
      };
    },
  };
}
