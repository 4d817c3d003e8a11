import { blob, index, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Decision } from '#shared/autopilot';
import type { CycleRow } from '#shared/catalogue/cycles';
import { backtests } from '../tables';

/** They outlive their backtests: each was paid for. */
export const recordedAnswers = sqliteTable('recorded_answers', {
  /** A hash of the provider, the model and the whole question. */
  key: text().primaryKey(),
  decision: text({ mode: 'json' }).$type<Decision>().notNull(),
  text: text().notNull(),
  model: text().notNull(),
  costUsd: real('cost_usd'),
});

export type RecordedAnswer = typeof recordedAnswers.$inferSelect;

export const backtestCycles = sqliteTable(
  'backtest_cycles',
  {
    seq: integer().primaryKey(),
    backtestId: text('backtest_id')
      .notNull()
      .references(() => backtests.id, { onDelete: 'cascade' }),
    cycle: text({ mode: 'json' }).$type<Omit<CycleRow, 'id'>>().notNull(),
    /** Deflated JSON. */
    transcript: blob({ mode: 'buffer' }).notNull(),
  },
  (table) => [index('cycles_by_backtest').on(table.backtestId)],
);
