import { index, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Actor } from '#shared/actor';
import type { JobView } from '#shared/catalogue/jobs';
import type { ErrorBody } from '#shared/errors';

export const jobs = sqliteTable(
  'jobs',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    kind: text().notNull(),
    title: text().notNull(),
    subjectId: text('subject_id'),
    state: text().$type<JobView['state']>().notNull(),
    progress: real(),
    result: text({ mode: 'json' }).$type<Record<string, unknown>>(),
    error: text({ mode: 'json' }).$type<ErrorBody>(),
    startedBy: text('started_by', { mode: 'json' }).$type<Actor>().notNull(),
    startedAt: integer('started_at').notNull(),
    endedAt: integer('ended_at'),
  },
  (table) => [index('jobs_by_state').on(table.state)],
);

export type JobRow = typeof jobs.$inferSelect;
