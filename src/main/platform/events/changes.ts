import { and, eq, ne, sql } from 'drizzle-orm';
import type { Actor } from '#shared/actor';
import type { AppEvent, ChangeEvent, Signal } from '#shared/events';
import type { Db } from '../db/database';
import type { Cancel, Clock } from '../runtime/clock';
import type { Log } from '../runtime/log';
import { auditRecord } from './tables';

export type Changes = ReturnType<typeof createChanges>;

/** Ties every write to its audit row, and announces it only once it is committed. */
export function createChanges({ db, clock, log }: { db: Db; clock: Clock; log: Log }) {
  const listeners = new Set<(event: AppEvent) => void>();
  const unannounced: AppEvent[] = [];
  let announcing = false;
  const insertRecord = db
    .insert(auditRecord)
    .values({
      at: sql.placeholder('at'),
      actor: sql.placeholder('actor'),
      action: sql.placeholder('action'),
      subjectId: sql.placeholder('subjectId'),
      detail: sql.placeholder('detail'),
    })
    .prepare();

  // A listener may commit in turn; queueing its events keeps every listener's view in order.
  function announce(): void {
    if (announcing || db.$client.inTransaction) return;
    announcing = true;
    for (let event = unannounced.shift(); event; event = unannounced.shift()) {
      for (const listener of [...listeners]) {
        try {
          listener(event);
        } catch (error) {
          log.error({ err: error, event }, 'An event listener failed');
        }
      }
    }
    announcing = false;
  }

  /** Runs synchronous `work` in a transaction, which may be nested in another. */
  function commit<T>(work: () => T): T {
    const earlier = unannounced.length;
    try {
      return db.$client.transaction(work)();
    } catch (error) {
      unannounced.length = earlier;
      throw error;
    } finally {
      announce();
    }
  }

  /** Call it inside the `commit` that makes the change. */
  function record(actor: Actor, action: ChangeEvent['action'], subjectId: string, detail?: object): void {
    const { lastInsertRowid } = insertRecord.run({ at: clock.now(), actor, action, subjectId, detail });
    unannounced.push({ type: 'change', seq: Number(lastInsertRowid), action, subjectId, actor });
    announce();
  }

  function subscribe(listener: (event: AppEvent) => void): Cancel {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  return {
    commit,
    record,
    subscribe,
    /** Listens to the changes whose action starts with `prefix`. */
    on: (prefix: string, listener: (event: ChangeEvent) => void): Cancel =>
      subscribe((event) => {
        if (event.type === 'change' && event.action.startsWith(prefix)) listener(event);
      }),
    signal(signal: Signal): void {
      unannounced.push(signal);
      announce();
    },
    everHappened(action: ChangeEvent['action'], { exceptTo = '' } = {}): boolean {
      const matching = and(eq(auditRecord.action, action), ne(auditRecord.subjectId, exceptTo));
      return db.select().from(auditRecord).where(matching).limit(1).get() !== undefined;
    },
  };
}
