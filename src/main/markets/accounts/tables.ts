import { integer, sqliteTable, text, unique } from 'drizzle-orm/sqlite-core';
import type { AccountLabel } from '#shared/trading';

/** How an account reaches its broker. Only the trader sets any of it. */
export interface Terminal {
  path: string;
  /** Starts Python, in place of the app's own environment. */
  command: string[] | null;
  /** It keeps its data in its own folder, and must be started that way. */
  portable?: boolean;
  timezone: string;
  /** Major units per lot, for entry and exit together. */
  commissionPerLot: number;
  company: string;
  hedging: boolean;
  serverKind: 'demo' | 'contest' | 'real';
}

export const accounts = sqliteTable(
  'accounts',
  {
    id: text().primaryKey(),
    name: text().notNull(),
    /** Picks the adapter that connects it. */
    broker: text().$type<'practice' | 'mt5'>().notNull(),
    label: text().$type<AccountLabel>().notNull(),
    server: text().notNull(),
    login: text().notNull(),
    currency: text().notNull(),
    /** Null until the trader connects one, and again once the account is archived. */
    terminal: text({ mode: 'json' }).$type<Terminal>(),
    isDefault: integer('is_default', { mode: 'boolean' }).notNull().default(false),
    createdAt: integer('created_at').notNull(),
    archivedAt: integer('archived_at'),
  },
  (table) => [unique('one_account_per_login').on(table.server, table.login)],
);

export type Account = typeof accounts.$inferSelect;

/** What limits, counters and trades belong to, so that renaming or recreating an account escapes none of them. */
export const loginOf = (account: Account): string => `${account.server}/${account.login}`;

/** It is only a name so far: it has no prices, no money and no trades. */
export const awaitsTerminal = ({ broker, terminal }: Account): boolean => broker === 'mt5' && terminal === null;
