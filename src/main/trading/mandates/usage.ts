import { and, eq, gte, inArray, lt, notInArray, or, sql } from 'drizzle-orm';
import { netOf } from '#engine/holdings';
import { mandateDayOf } from '#shared/mandate-terms';
import { sum } from '#shared/money';
import { DAY_MS, type EpochMs, type Money } from '#shared/units';
import type { Db } from '../../platform/db/database';
import { trades } from '../orders/ledger/tables';
import { ACTIVE } from '../orders/ledger/trade-store';
import { requestLegs, tradeRequests } from '../orders/requests/tables';

export interface Usage {
  trades: number;
  loss: Money;
}

/** What a session has used of its mandate on one market day. Profits buy no extra room. */
export function usageOf(db: Db, sessionId: string, marketTime: EpochMs): Usage {
  const dayStart = mandateDayOf(marketTime);
  const mandated = and(
    eq(tradeRequests.sessionId, sessionId),
    inArray(tradeRequests.action, ['open', 'reverse']),
    sql`${tradeRequests.authority} ->> 'kind' = 'mandate'`,
    sql`${requestLegs.leg} ->> '$.instruction.kind' = 'open'`,
  );
  const entries = db
    .select({ leg: requestLegs.leg, tradeId: requestLegs.tradeId })
    .from(tradeRequests)
    .innerJoin(requestLegs, eq(requestLegs.requestId, tradeRequests.id))
    .where(
      and(
        mandated,
        notInArray(requestLegs.status, ['not_sent', 'failed']),
        gte(tradeRequests.marketTime, dayStart),
        lt(tradeRequests.marketTime, dayStart + DAY_MS),
      ),
    )
    .all();
  // By leg, since an addition under the mandate may be in a trade that a card opened.
  const held = db
    .select({ trade: trades })
    .from(tradeRequests)
    .innerJoin(requestLegs, eq(requestLegs.requestId, tradeRequests.id))
    .innerJoin(trades, eq(trades.id, requestLegs.tradeId))
    .where(
      and(
        mandated,
        or(inArray(trades.status, ACTIVE), and(gte(trades.closedAt, dayStart), lt(trades.closedAt, dayStart + DAY_MS))),
      ),
    )
    .groupBy(trades.id)
    .all();

  const onItsWay = sum(entries, ({ leg, tradeId }) => (tradeId === null ? (leg.risk ?? 0) : 0));
  const lostOrAtRisk = sum(held, ({ trade }) =>
    Math.max(ACTIVE.includes(trade.status) ? (trade.risk ?? 0) : 0, -netOf(trade)),
  );
  return { trades: entries.length, loss: onItsWay + lostOrAtRisk };
}
