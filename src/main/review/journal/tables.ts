import { index, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Fate, ShadowEnding } from '#shared/catalogue/statistics';
import type { FeedKind, MoneyKind } from '#shared/trading';

/** What stood around an entry when it was proposed, which later edits must not rewrite. */
export const entryContexts = sqliteTable('entry_contexts', {
  requestId: text('request_id').primaryKey(),
  playbooks: text({ mode: 'json' }).$type<string[]>().notNull(),
  /** The minor units that a price move of 1 was worth to the order. Null until it is carried out. */
  valuePerPrice: real('value_per_price'),
  seenAt: integer('seen_at'),
  seen: text(),
});

/** The best and worst prices at which a closed trade could have left, and what each was worth before costs. */
export const excursions = sqliteTable('excursions', {
  tradeId: text('trade_id').primaryKey(),
  bestPrice: real('best_price').notNull(),
  best: integer().notNull(),
  worstPrice: real('worst_price').notNull(),
  worst: integer().notNull(),
});

export type Excursion = typeof excursions.$inferSelect;

export const tradeTags = sqliteTable('trade_tags', {
  tradeId: text('trade_id').primaryKey(),
  tags: text({ mode: 'json' }).$type<string[]>().notNull(),
});

/** An entry that was not taken, followed on the fill simulator as if it had been. */
export const shadows = sqliteTable(
  'shadows',
  {
    seq: integer().primaryKey(),
    requestId: text('request_id').notNull().unique(),
    fate: text().$type<Fate>().notNull(),
    /** The first reason of a denial. */
    code: text(),
    accountId: text('account_id').notNull(),
    sessionId: text('session_id'),
    money: text().$type<MoneyKind>().notNull(),
    feed: text().$type<FeedKind>().notNull(),
    era: text().notNull(),
    currency: text().notNull(),
    symbol: text().notNull(),
    /** On the market clock. */
    proposedAt: integer('proposed_at').notNull(),
    confidence: real(),
    risk: integer(),
    /** Null, like `net`, while it is being followed. */
    ending: text().$type<ShadowEnding>(),
    net: integer(),
  },
  (table) => [index('shadows_by_ending').on(table.ending)],
);

export type Shadow = typeof shadows.$inferSelect;
