import { index, integer, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { ResearchRun } from '#shared/catalogue/research';
import type { FeedKind } from '#shared/trading';

export const researchWorkspaces = sqliteTable(
  'research_workspaces',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    accountId: text('account_id').notNull(),
    symbol: text().notNull(),
  },
  (table) => [uniqueIndex('research_workspaces_by_symbol').on(table.accountId, table.symbol)],
);

export type Findings = Pick<ResearchRun, 'steps' | 'model' | 'cost_usd' | 'folder'> & {
  report: string;
  notes: string[];
};

/** A run's state is its job's. */
export const researchRuns = sqliteTable(
  'research_runs',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    workspaceId: text('workspace_id').notNull(),
    jobId: text('job_id').notNull(),
    feed: text().$type<FeedKind>().notNull(),
    question: text(),
    asOf: integer('as_of').notNull(),
    skills: text({ mode: 'json' }).$type<string[]>().notNull(),
    findings: text({ mode: 'json' }).$type<Findings>(),
  },
  (table) => [index('research_runs_by_workspace').on(table.workspaceId)],
);

export type WorkspaceRow = typeof researchWorkspaces.$inferSelect;
export type RunRow = typeof researchRuns.$inferSelect;
