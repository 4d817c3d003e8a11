import { customType, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Actor } from '#shared/actor';
import { type AutopilotSettings, DEFAULT_AUTOPILOT } from '#shared/autopilot';
import type { SessionKind, SessionState } from '#shared/session-states';
import type { Mode } from '#shared/trading';
import { accounts } from '../../markets/accounts/tables';

/** A setting that is newer than the stored session has its default. */
const autopilotSettings = customType<{ data: AutopilotSettings; driverData: string }>({
  dataType: () => 'text',
  toDriver: (settings) => JSON.stringify(settings),
  fromDriver: (json) => ({ ...DEFAULT_AUTOPILOT, ...JSON.parse(json) }),
});

export const sessions = sqliteTable('sessions', {
  seq: integer().primaryKey(),
  id: text().notNull().unique(),
  name: text().notNull(),
  kind: text().$type<SessionKind>().notNull(),
  state: text().$type<SessionState>().notNull(),
  stateReason: text('state_reason'),
  accountId: text('account_id')
    .notNull()
    .references(() => accounts.id),
  mode: text().$type<Mode>().notNull(),
  symbol: text().notNull(),
  otherSymbols: text('other_symbols', { mode: 'json' }).$type<string[]>().notNull(),
  dataPackageId: text('data_package_id'),
  /** In priority order. */
  playbookIds: text('playbook_ids', { mode: 'json' }).$type<string[]>().notNull().default([]),
  ideaIds: text('idea_ids', { mode: 'json' }).$type<string[]>().notNull().default([]),
  instructions: text().notNull(),
  autopilot: autopilotSettings(),
  /** Rises with each change of settings, and not with a change of state. */
  revision: integer().notNull(),
  createdBy: text('created_by', { mode: 'json' }).$type<Actor>().notNull(),
  createdAt: integer('created_at').notNull(),
  archivedAt: integer('archived_at'),
});

export type Session = typeof sessions.$inferSelect;
export type AutonomousSession = Session & { autopilot: AutopilotSettings };

export const isAutonomous = (session: Session): session is AutonomousSession => session.autopilot !== null;
