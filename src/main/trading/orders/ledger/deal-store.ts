import { and, between, desc, eq, gte, inArray, isNotNull, isNull, max, or, sql } from 'drizzle-orm';
import type { Deal } from '#engine/holdings';
import type { TalliedDeal } from '#engine/risk/tally';
import type { EpochMs } from '#shared/units';
import { ownLedgersOf, type Venue } from '../../../markets/accounts/venues';
import type { Db } from '../../../platform/db/database';
import { inPeriod, type Narrowing, ofSymbol } from '../../../platform/db/narrowing';
import { newestFirst, type PageRequest } from '../../../platform/db/paging';
import { inserterInto } from '../../../platform/db/writes';
import { deals, trades } from './tables';
import { ACTIVE } from './trade-store';

type NumberedDeal = Omit<TalliedDeal, 'foreign'> & { seq: number; foreign: 0 | 1 };

export type DealStore = ReturnType<typeof createDealStore>;

/** The ledger's copy of each broker's deals. */
export function createDealStore(db: Db) {
  const inLedger = eq(deals.ledger, sql.placeholder('ledger'));
  const inEra = and(inLedger, eq(deals.era, sql.placeholder('era')));
  const eraOf = (venue: Venue) => ({ ledger: venue.key, era: venue.feed.era() });
  const select = () => db.select().from(deals);
  const insert = inserterInto(db, deals);
  const known = db
    .select({ id: deals.id })
    .from(deals)
    .where(and(inLedger, sql`${deals.id} in (select value from json_each(${sql.placeholder('ids')}))`))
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
  const lastTransfer = db
    .select({ id: deals.id })
    .from(deals)
    .where(and(inEra, eq(deals.kind, 'transfer')))
    .orderBy(desc(deals.time), desc(deals.seq))
    .limit(1)
    .prepare();
  // Plain SQL, since the query builder takes longer over a row than SQLite does. The unary pluses keep SQLite on the
  // primary key, and from planning again for each value, so that asking for nothing new costs nothing.
  const storedAfter = db.$client.prepare<{ ledger: string; era: string; seq: number }, NumberedDeal>(
    `select d.seq, kind, d.ticket, order_ticket as "order", d.volume, d.profit, d.commission, d.swap, time,
       t.request_id is null as "foreign"
     from deals d left join trades t using (ledger, ticket)
     where d.seq > +:seq and +d.ledger = :ledger and era = +:era`,
  );
  const ourTickets = db
    .select({ ticket: trades.ticket })
    .from(trades)
    .where(
      and(inArray(trades.status, ACTIVE), eq(trades.ledger, sql.placeholder('ledger')), isNotNull(trades.requestId)),
    )
    .prepare();

  return {
    newAmong(venue: Venue, listed: Deal[]): Deal[] {
      const stored = new Set(
        known.values({ ledger: venue.key, ids: JSON.stringify(listed.map(({ id }) => id)) }).flat(),
      );
      return listed.filter(({ id }) => !stored.has(id));
    },
    insert: (venue: Venue, deal: Deal) => insert({ ...deal, ...eraOf(venue) }),
    ofTicket: (ledger: string, ticket: string): Deal[] => ofTicket.all({ ledger, ticket }),
    tagged: (ledger: string, tag: string): Deal[] =>
      select()
        .where(and(eq(deals.tag, tag), eq(deals.ledger, ledger)))
        .all(),
    /** The fills into a position that bear no tag, and whose order is not on record. */
    unclaimed: (venue: Venue, symbol: string, since: EpochMs): Deal[] =>
      db
        .select({ deal: deals })
        .from(deals)
        .leftJoin(trades, and(eq(trades.ledger, deals.ledger), eq(trades.ticket, deals.order)))
        .where(
          and(
            inEra,
            gte(deals.time, since),
            eq(deals.symbol, symbol),
            isNotNull(deals.order),
            isNull(deals.tag),
            isNull(trades.id),
          ),
        )
        .all(eraOf(venue))
        .map(({ deal }) => deal),
    /** The id of the last deposit or withdrawal on record. */
    lastTransfer: (venue: Venue): string | null => lastTransfer.get(eraOf(venue))?.id ?? null,
    latestTime: (venue: Venue): EpochMs | null => latest.get(eraOf(venue))?.time ?? null,
    /** The tickets of the active trades that came through the order path. */
    openedByUs: (venue: Venue) => new Set(ourTickets.values({ ledger: venue.key }).flat()),
    /** The deals stored after the one numbered `seq`, oldest first. */
    storedAfter: (venue: Venue, seq: number) =>
      storedAfter
        .all({ ...eraOf(venue), seq })
        .map((row) => ({ ...row, foreign: row.foreign === 1 }))
        .sort((a, b) => a.time - b.time || a.seq - b.seq),

    page: (venue: Venue, page: Narrowing & PageRequest) =>
      newestFirst(select(), deals.seq, page, [
        or(
          eq(deals.ledger, venue.key),
          venue.mode === 'virtual' ? between(deals.ledger, ...ownLedgersOf(venue)) : undefined,
        ),
        ofSymbol(db, deals, deals.symbol, page.symbol),
        inPeriod(deals.time, page),
      ]),
  };
}
