import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Actor } from '#shared/actor';
import type { ChangeEvent } from '#shared/events';

export const auditRecord = sqliteTable(
  'audit_record',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    at: integer().notNull(),
    actor: text({ mode: 'json' }).$type<Actor>().notNull(),
    action: text().$type<ChangeEvent['action']>().notNull(),
    subjectId: text('subject_id').notNull(),
    detail: text({ mode: 'json' }).$type<object>(),
  },
  (table) => [index('audit_by_subject').on(table.subjectId), index('audit_by_action').on(table.action)],
);
