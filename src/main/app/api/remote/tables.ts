import type { OAuthClientInformationFull } from '@modelcontextprotocol/sdk/shared/auth.js';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Scope } from '#shared/catalogue/access';

/** Registering gives a client a name and no rights. */
export const oauthClients = sqliteTable('oauth_clients', {
  seq: integer().primaryKey(),
  id: text().notNull().unique(),
  registration: text({ mode: 'json' }).$type<OAuthClientInformationFull>().notNull(),
});

export const accessGrants = sqliteTable('access_grants', {
  id: text().primaryKey(),
  name: text().notNull(),
  /** Null for a key. */
  clientId: text('client_id'),
  scopes: text({ mode: 'json' }).$type<Scope[]>().notNull(),
  /** SHA-256. No token is stored. */
  accessHash: text('access_hash').notNull(),
  refreshHash: text('refresh_hash'),
  spentRefreshHash: text('spent_refresh_hash'),
  expiresAt: integer('expires_at'),
  createdAt: integer('created_at').notNull(),
  lastUsedAt: integer('last_used_at'),
});

export type AccessGrant = typeof accessGrants.$inferSelect;
