import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Limits } from '#shared/limits';

export const riskSuggestions = sqliteTable('risk_suggestions', {
  id: text().primaryKey(),
  /** The `server/login` whose limits it would change; null for the global ones. */
  login: text(),
  patch: text({ mode: 'json' }).$type<Partial<Limits>>().notNull(),
  /** Whose limits, in words. */
  scopeName: text('scope_name').notNull(),
  agent: text().notNull(),
  reason: text(),
  status: text().$type<'open' | 'applied' | 'dismissed'>().notNull(),
  createdAt: integer('created_at').notNull(),
});
