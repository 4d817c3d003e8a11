import { integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Impact } from '#shared/catalogue/news';

export const calendarEvents = sqliteTable(
  'calendar_events',
  {
    time: integer().notNull(),
    /** A three-letter code, or ALL. */
    currency: text().notNull(),
    title: text().notNull(),
    impact: text().$type<Impact>().notNull(),
    /** It has no set time, and `time` is the start of its day. */
    allDay: integer('all_day', { mode: 'boolean' }).notNull(),
    forecast: text(),
    previous: text(),
    actual: text(),
  },
  (table) => [primaryKey({ columns: [table.time, table.currency, table.title] })],
);

export type CalendarEvent = typeof calendarEvents.$inferSelect;

/** The weeks whose events are all known. */
export const calendarWeeks = sqliteTable('calendar_weeks', { start: integer().primaryKey() });
