import { sql } from 'drizzle-orm';
import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { MessageView } from '#shared/catalogue/messages';

export const messages = sqliteTable(
  'messages',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    category: text().$type<MessageView['category']>().notNull(),
    severity: text().$type<MessageView['severity']>().notNull(),
    title: text().notNull(),
    body: text().notNull(),
    quoted: text(),
    actionKind: text('action_kind').$type<NonNullable<MessageView['action']>['kind']>(),
    actionId: text('action_id'),
    resolution: text(),
    read: integer({ mode: 'boolean' }).notNull().default(false),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [
    index('messages_by_action').on(table.actionId),
    index('messages_by_read').on(table.read),
    index('messages_by_category').on(table.category),
    index('messages_by_category_and_read').on(table.category, table.read),
    index('messages_needing_action').on(table.seq).where(sql`action_id is not null and resolution is null`),
  ],
);
