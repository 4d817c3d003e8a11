import { blob, index, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Decision } from '#shared/autopilot';
import type { CycleStatus, Saw, UsedRevision } from '#shared/catalogue/cycles';
import type { Attempt } from '#shared/catalogue/providers';
import type { FeedKind, Mode } from '#shared/trading';
import { sessions } from '../../trading/sessions/tables';
import type { Step } from './cycle/steps';
import type { Holdings, Wake } from './cycle/wake';

export const cycles = sqliteTable(
  'cycles',
  {
    seq: integer().primaryKey(),
    id: text().notNull().unique(),
    sessionId: text('session_id')
      .notNull()
      .references(() => sessions.id),
    status: text().$type<CycleStatus>().notNull(),
    startedAt: integer('started_at').notNull(),
    marketTime: integer('market_time').notNull(),
    /** The run of the market clock that `marketTime` belongs to. */
    era: text().notNull(),
    feed: text().$type<FeedKind>().notNull(),
    mode: text().$type<Mode>().notNull(),
    wokenBy: text('woken_by').notNull(),
    /** Starts the idempotency key of each of its orders. It is never shown, so no caller can take a key first. */
    orderKey: text('order_key').notNull().unique(),
    revisions: text({ mode: 'json' }).$type<UsedRevision[]>().notNull(),
    holdings: text({ mode: 'json' }).$type<Holdings>().notNull(),
    saw: text({ mode: 'json' }).$type<Saw>(),
    decision: text({ mode: 'json' }).$type<Decision>(),
    steps: text({ mode: 'json' }).$type<Step[]>().notNull().default([]),
    attempts: text({ mode: 'json' }).$type<Attempt[]>().notNull().default([]),
    costUsd: real('cost_usd'),
    problem: text(),
    wake: text({ mode: 'json' }).$type<Wake>().notNull(),
  },
  (table) => [
    index('cycles_by_session').on(table.sessionId),
    index('cycles_by_day').on(table.sessionId, table.startedAt, table.costUsd),
    index('cycles_by_status').on(table.status),
  ],
);

export type Cycle = typeof cycles.$inferSelect;

/** Apart from the cycles, which are read often and stay small. */
export const cycleTranscripts = sqliteTable('cycle_transcripts', {
  cycleId: text('cycle_id')
    .primaryKey()
    .references(() => cycles.id),
  /** The system text, the prompt and the images, as deflated JSON. */
  question: blob({ mode: 'buffer' }).notNull(),
  answer: text(),
});
