import type { Actor } from '#shared/actor';
import type { MandateView } from '#shared/catalogue/mandates';
import type { EpochMs, Lots, Money } from '#shared/units';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Standing } from '../orders/path/standing';
import type { PinnedModel } from './models';

/** The revision of the session, and of each thing that it reads, by id. */
export type Pins = Record<string, number | string>;

export interface Mandate {
  sessionId: string;
  status: MandateView['status'];
  statusReason: string | null;
  login: string;
  symbols: string[];
  maxLots: Lots;
  maxTradesPerDay: number;
  maxLossPerDay: Money;
  pins: Pins;
  /** Absent from a mandate of format 1. */
  models?: PinnedModel[];
  signedBy: Actor;
  signedAt: EpochMs;
  expiresAt: EpochMs;
}

export type MandateStore = ReturnType<typeof createMandateStore>;

/** Each session's latest mandate. The audit record keeps the earlier ones. */
export function createMandateStore({ db, changes, standing }: Uses<'db' | 'changes'> & { standing: Standing }) {
  const stored = storedValuesByKey<Mandate | null>(db, null);
  const sessionIds = storedValuesByKey<string[]>(db, [])('mandates:active');

  /** One that does not match its signature is as good as revoked. */
  function get(sessionId: string): Mandate | null {
    const name = `mandate:${sessionId}`;
    const mandate = stored(name).get();
    if (!mandate || standing.holds(name, mandate)) return mandate;
    return {
      ...mandate,
      status: 'revoked',
      statusReason: standing.whyVoid(name) ?? 'Its record does not match its signature.',
    };
  }

  return {
    get,
    active: (): Mandate[] =>
      sessionIds
        .get()
        .flatMap((id) => get(id) ?? [])
        .filter(({ status }) => status === 'active'),

    save: (actor: Actor, action: `mandate.${string}`, mandate: Mandate): Mandate =>
      changes.commit(() => {
        const { sessionId, status } = mandate;
        stored(`mandate:${sessionId}`).set(mandate);
        sessionIds.set([
          ...sessionIds.get().filter((id) => id !== sessionId),
          ...(status === 'active' ? [sessionId] : []),
        ]);
        changes.record(actor, action, sessionId, mandate);
        // Last, and before the commit: a crash between the two leaves a mandate that grants nothing.
        standing.sign(`mandate:${sessionId}`, mandate);
        return mandate;
      }),
  };
}
