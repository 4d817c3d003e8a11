import { sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const storedValues = sqliteTable('stored_values', {
  key: text().primaryKey(),
  value: text({ mode: 'json' }),
});
