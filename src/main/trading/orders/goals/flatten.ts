import type { Actor } from '#shared/actor';
import type { EpochMs } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import { storedValuesByKey } from '../../../platform/db/stored-value';
import type { Uses } from '../../../platform/events/foundation';
import type { Standing } from '../path/standing';
import type { Target } from './goal';
import type { Pursuit, Turn } from './pursuit';

/** A person's Flatten on one venue. It is signed, since a forged one would close trades. */
interface Order {
  by: Actor;
  since: EpochMs;
  targets: Target[];
}

interface Needs extends Uses<'db' | 'changes' | 'clock'> {
  standing: Standing;
  pursuit: Pursuit;
}

const KEY = 'flatten';

export type Flattens = ReturnType<typeof createFlattens>;

/** Keeps each Flatten, across restarts, until the broker shows it done or the trader calls it off. */
export function createFlattens({ db, changes, clock, standing, pursuit }: Needs) {
  const stored = storedValuesByKey<Order | null>(db, null);
  const nameOf = (venue: Venue) => `${KEY}:${venue.key}`;

  function orderOn(venue: Venue): Order | null {
    const order = stored(nameOf(venue)).get();
    return order && standing.holds(nameOf(venue), order) ? order : null;
  }

  function save(venue: Venue, order: Order | null): void {
    stored(nameOf(venue)).set(order);
    standing.sign(nameOf(venue), order);
  }

  function drop(venue: Venue, why: string): void {
    const targets = stored(nameOf(venue)).get()?.targets;
    if (!targets) return;
    changes.commit(() => {
      pursuit.giveUp(
        venue,
        KEY,
        targets.map(({ tradeId }) => tradeId),
        why,
      );
      save(venue, null);
    });
  }

  return {
    targetsOn: (venue: Venue): Target[] => orderOn(venue)?.targets ?? [],

    /** A second Flatten adds to the first. */
    order(by: Actor, venue: Venue, added: Target[]): void {
      const earlier = orderOn(venue)?.targets ?? [];
      const all = [...earlier, ...added].sort((a, b) => Number(a.closes) - Number(b.closes));
      const targets = [...new Map(all.map((target) => [target.tradeId, target])).values()];
      changes.commit(() => {
        changes.record(by, 'flatten.ordered', venue.account.id, { mode: venue.mode, trades: targets.length });
        save(venue, { by, since: clock.now(), targets });
      });
    },

    async pursue(venue: Venue, turn: Pick<Turn, 'now' | 'onRequest'> = {}): Promise<void> {
      const order = orderOn(venue);
      if (!order) return drop(venue, 'The record of your Flatten does not match its signature. Press Flatten again.');
      const grant = { kind: 'decision', by: order.by, riskShown: null } as const;
      await pursuit.advance(
        { key: KEY, venue, grant, why: '', targets: order.targets },
        { ...turn, stands: () => standing.holds(nameOf(venue), order), onMet: () => save(venue, null) },
      );
    },

    callOff(by: Actor, venue: Venue): void {
      if (!orderOn(venue)) return;
      changes.commit(() => {
        changes.record(by, 'flatten.called_off', venue.account.id);
        drop(venue, 'You called off Flatten.');
      });
    },
  };
}
