import type { ModelMessage } from 'ai';
import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Entry, ToolUse } from '#shared/catalogue/copilot';

export const conversations = sqliteTable('conversations', {
  id: text().primaryKey(),
  title: text().notNull(),
  /** What the model is sent, which differs from what the trader is shown. */
  messages: text({ mode: 'json' }).$type<ModelMessage[]>().notNull(),
  /** The tool families that it has loaded, oldest first. */
  families: text({ mode: 'json' }).$type<string[]>().notNull(),
  /** Set for good once it has read text from the web or another server. */
  tainted: integer({ mode: 'boolean' }).notNull(),
  /** Addresses that the trader or a search result gave. */
  knownUrls: text('known_urls', { mode: 'json' }).$type<string[]>().notNull(),
  updatedAt: integer('updated_at').notNull(),
});

export type Conversation = typeof conversations.$inferSelect;

export const conversationEntries = sqliteTable(
  'conversation_entries',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    conversationId: text('conversation_id')
      .notNull()
      .references(() => conversations.id, { onDelete: 'cascade' }),
    kind: text().$type<Entry['kind']>().notNull(),
    text: text().notNull(),
    tool: text({ mode: 'json' }).$type<ToolUse>(),
  },
  (table) => [index('entries_by_conversation').on(table.conversationId)],
);
