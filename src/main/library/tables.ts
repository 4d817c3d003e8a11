import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Actor } from '#shared/actor';
import type { RevisionChange } from '#shared/catalogue/library-items';

/** Points at each item's newest revision. */
export const libraryItems = sqliteTable(
  'library_items',
  {
    id: text().primaryKey(),
    kind: text().notNull(),
    revision: integer().notNull(),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [index('library_items_by_kind').on(table.kind)],
);

/** Only ever added to: moving an item to the trash is a revision too. */
export const libraryRevisions = sqliteTable(
  'library_revisions',
  {
    itemId: text('item_id')
      .notNull()
      .references(() => libraryItems.id),
    revision: integer().notNull(),
    change: text().$type<RevisionChange>().notNull(),
    content: text({ mode: 'json' }).$type<object>().notNull(),
    author: text({ mode: 'json' }).$type<Actor>().notNull(),
    at: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.itemId, table.revision] })],
);
