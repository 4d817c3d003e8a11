import { index, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Actor } from '#shared/actor';
import type { Sentiment } from '#shared/catalogue/context';
import type { FeedKind } from '#shared/trading';

export const analyses = sqliteTable(
  'analyses',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    subjectId: text('subject_id').notNull(),
    subjectRevision: integer('subject_revision').notNull(),
    symbol: text().notNull(),
    feed: text().$type<FeedKind>().notNull(),
    asOf: integer('as_of').notNull(),
    backdated: integer({ mode: 'boolean' }).notNull(),
    /** The bid at `asOf`, from which a preparation's price move is measured. */
    price: real(),
    text: text().notNull(),
    sentiment: text({ mode: 'json' }).$type<Sentiment>(),
    couldNotKnow: text('could_not_know', { mode: 'json' }).$type<string[]>().notNull(),
    author: text({ mode: 'json' }).$type<Actor>().notNull(),
    model: text(),
    prompt: text(),
    discarded: integer({ mode: 'boolean' }).notNull().default(false),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [index('analyses_by_subject').on(table.subjectId, table.asOf)],
);

export type AnalysisRow = typeof analyses.$inferSelect;
