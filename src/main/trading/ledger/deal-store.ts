import { and, desc, eq, gte, lt, max, ne, sql } from 'drizzle-orm';
import type { Deal } from '../../../engine/holdings';
import type { EpochMs, Money } from '../../../shared/units';
import type { Venue } from '../../accounts/venues';
import type { Db } from '../../db/database';
import { beforeCursor, type PageRequest } from '../../db/paging';
import { deals } from './tables';

export type DealStore = ReturnType<typeof createDealStore>;

/** The ledger's copy of each broker's deals. */
export function createDealStore(db: Db) {
  const inLedger = eq(deals.ledger, sql.placeholder('ledger'));
  const inEra = and(inLedger, eq(deals.era, sql.placeholder('era')));
  const eraOf = (venue: Venue) => ({ ledger: venue.key, era: venue.feed.era() });
  const select = () => db.select().from(deals);
  const known = db
    .select({ seq: deals.seq })
    .from(deals)
    .where(and(inLedger, eq(deals.id, sql.placeholder('id'))))
    .prepare();
  const ofTicket = select()
    .where(and(inLedger, eq(deals.ticket, sql.placeholder('ticket'))))
    .orderBy(deals.time, deals.seq)
    .prepare();
  const latest = db
    .select({ time: max(deals.time) })
    .from(deals)
    .where(inEra)
    .prepare();
  const result = db
    .select({ total: sql<number>`coalesce(sum(${deals.profit} + ${deals.commission} + ${deals.swap}), 0)` })
    .from(deals)
    .where(and(inEra, gte(deals.time, sql.placeholder('since')), ne(deals.kind, 'transfer')))
    .prepare();

  return {
    isNew: (venue: Venue, deal: Deal): boolean => known.get({ ledger: venue.key, id: deal.id }) === undefined,
    insert: (venue: Venue, deal: Deal) =>
      void db
        .insert(deals)
        .values({ ...deal, ...eraOf(venue) })
        .run(),
    ofTicket: (ledger: string, ticket: string): Deal[] => ofTicket.all({ ledger, ticket }),
    tagged: (ledger: string, tag: string): Deal[] =>
      select()
        .where(and(eq(deals.tag, tag), eq(deals.ledger, ledger)))
        .all(),
    latestTime: (venue: Venue): EpochMs | null => latest.get(eraOf(venue))?.time ?? null,
    /** Profit and costs booked since a time. Deposits and withdrawals are left out. */
    resultSince: (venue: Venue, since: EpochMs): Money => result.get({ ...eraOf(venue), since })?.total ?? 0,

    page: (ledger: string, from: EpochMs, to: EpochMs, page: PageRequest) =>
      select()
        .where(and(eq(deals.ledger, ledger), gte(deals.time, from), lt(deals.time, to), beforeCursor(deals.seq, page)))
        .orderBy(desc(deals.seq))
        .limit(page.limit + 1)
        .all(),
  };
}
