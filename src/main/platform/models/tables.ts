import { index, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { AiFeature, FailureKind, ProviderSettings } from '#shared/catalogue/providers';

export const providers = sqliteTable('providers', {
  seq: integer().primaryKey(),
  id: text().notNull().unique(),
  settings: text({ mode: 'json' }).$type<ProviderSettings>().notNull(),
});

export const modelCalls = sqliteTable(
  'model_calls',
  {
    seq: integer().primaryKey(),
    providerId: text('provider_id').notNull(),
    feature: text().$type<AiFeature | 'test'>().notNull(),
    at: integer().notNull(),
    failure: text().$type<FailureKind>(),
    message: text(),
    latencyMs: integer('latency_ms').notNull(),
    inputTokens: integer('input_tokens').notNull(),
    outputTokens: integer('output_tokens').notNull(),
    costUsd: real('cost_usd'),
  },
  (table) => [index('calls_by_provider').on(table.providerId, table.at)],
);
