import { and, eq } from 'drizzle-orm';
import type { Db } from '../../platform/db/database';
import { deals, type Trade } from '../../trading/orders/ledger/tables';

/** A trade's entries or its exits, oldest first. A broker's rollover is neither. */
export const fillsOf = (db: Db, { ledger, ticket }: Trade, kind: 'in' | 'out') =>
  db
    .select()
    .from(deals)
    .where(and(eq(deals.ledger, ledger), eq(deals.ticket, ticket), eq(deals.kind, kind)))
    .orderBy(deals.time, deals.seq)
    .all();
