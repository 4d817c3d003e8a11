import { and, desc, eq, ne } from 'drizzle-orm';
import type { Db } from '../../platform/db/database';
import { requestLegs, tradeRequests } from '../orders/requests/tables';

const SAMPLE = 10;

/** The last entries that a session asked for and was not denied, newest first, without their copies. */
export const recentEntries = (db: Db, sessionId: string) =>
  db
    .select({ leg: requestLegs.leg, notes: tradeRequests.notes, createdAt: tradeRequests.createdAt })
    .from(tradeRequests)
    .innerJoin(requestLegs, and(eq(requestLegs.requestId, tradeRequests.id), eq(requestLegs.position, 0)))
    .where(
      and(eq(tradeRequests.sessionId, sessionId), eq(tradeRequests.action, 'open'), ne(tradeRequests.status, 'denied')),
    )
    .orderBy(desc(tradeRequests.seq))
    .limit(SAMPLE)
    .all();
