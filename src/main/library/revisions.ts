import { and, count, eq, ne, sql } from 'drizzle-orm';
import type { Actor } from '#shared/actor';
import type { RevisionChange } from '#shared/catalogue/library-items';
import type { ItemKind } from '#shared/library-kinds';
import { toIso } from '#shared/units';
import { newestFirst, type PageRequest, pageOf } from '../platform/db/paging';
import type { Uses } from '../platform/events/foundation';
import { libraryItems as items, libraryRevisions as revisions } from './tables';

export type Revision = typeof revisions.$inferSelect & { createdAt: number };

/** The stored revisions of one kind of item. It judges nothing: `collection.ts` does. */
export function revisionStore({ db, changes, clock }: Uses<'db' | 'changes' | 'clock'>, kind: ItemKind) {
  const { itemId, revision, change, content, author, at } = revisions;
  const joined = () =>
    db
      .select({ itemId, revision, change, content, author, at, createdAt: items.createdAt })
      .from(items)
      .innerJoin(revisions, eq(itemId, items.id));
  const ofKind = eq(items.kind, kind);
  const chosen = eq(revision, sql`coalesce(${sql.placeholder('revision')}, ${items.revision})`);
  const readOne = joined()
    .where(and(ofKind, eq(items.id, sql.placeholder('id')), chosen))
    .prepare();
  const readNewest = joined()
    .where(and(ofKind, eq(revision, items.revision)))
    .prepare();

  return {
    read: (id: string, number?: number): Revision | undefined => readOne.get({ id, revision: number ?? null }),
    newestOfEach: (): Revision[] => readNewest.all(),
    countOutsideTrash: (): number =>
      db
        .select({ total: count() })
        .from(items)
        .innerJoin(revisions, eq(itemId, items.id))
        .where(and(ofKind, eq(revision, items.revision), ne(change, 'trashed')))
        .get()?.total ?? 0,

    append(actor: Actor, id: string, next: { change: RevisionChange; content: { name: string } }): void {
      changes.commit(() => {
        const head = db
          .insert(items)
          .values({ id, kind, revision: 1, createdAt: clock.now() })
          .onConflictDoUpdate({ target: items.id, set: { revision: sql`${items.revision} + 1` } })
          .returning()
          .get();
        db.insert(revisions)
          .values({ ...next, itemId: id, revision: head.revision, author: actor, at: clock.now() })
          .run();
        changes.record(actor, `${kind}.${next.change}`, id, { name: next.content.name, revision: head.revision });
      });
    },

    history(id: string, page: PageRequest) {
      const rows = newestFirst(db.select({ seq: revision, change, author, at }).from(revisions), revision, page, [
        eq(itemId, id),
      ]);
      return pageOf('revisions', rows, page, ({ seq, ...row }) => ({ ...row, revision: seq, at: toIso(row.at) }));
    },
  };
}
