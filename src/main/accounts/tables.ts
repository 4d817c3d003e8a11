import { integer, sqliteTable, text, unique } from 'drizzle-orm/sqlite-core';
import type { AccountLabel } from '../../shared/trading';

export const accounts = sqliteTable(
  'accounts',
  {
    id: text().primaryKey(),
    name: text().notNull(),
    /** Picks the adapter that connects it. */
    broker: text().$type<'practice'>().notNull(),
    label: text().$type<AccountLabel>().notNull(),
    server: text().notNull(),
    login: text().notNull(),
    currency: text().notNull(),
    isDefault: integer('is_default', { mode: 'boolean' }).notNull().default(false),
    createdAt: integer('created_at').notNull(),
    archivedAt: integer('archived_at'),
  },
  (table) => [unique('one_account_per_login').on(table.server, table.login)],
);

export type Account = typeof accounts.$inferSelect;

/** What limits, counters and trades belong to, so that renaming or recreating an account escapes none of them. */
export const loginOf = (account: Account): string => `${account.server}/${account.login}`;
