import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Deal } from '#engine/holdings';

/** The simulated broker's own history. The ledger keeps a copy, as it does of any broker's. */
export const simulatedDeals = sqliteTable(
  'simulated_deals',
  {
    seq: integer().primaryKey(),
    book: text().notNull(),
    era: text().notNull(),
    time: integer().notNull(),
    deal: text({ mode: 'json' }).$type<Deal>().notNull(),
  },
  (table) => [index('simulated_deals_by_time').on(table.book, table.era, table.time)],
);
