import { and, between, eq, inArray, ne, notLike, sql } from 'drizzle-orm';
import type { Holding } from '#engine/holdings';
import { SYSTEM } from '#shared/actor';
import { notFound } from '#shared/errors';
import type { ChangeEvent } from '#shared/events';
import type { Mode, TradeStatus } from '#shared/trading';
import { ownLedgersOf, type Venue } from '../../../markets/accounts/venues';
import { STATEMENT } from '../../../markets/brokers/statement-broker';
import { inPeriod, type Narrowing, ofSymbol } from '../../../platform/db/narrowing';
import { matches, newestFirst, type PageRequest } from '../../../platform/db/paging';
import { inserterInto, patcherOf } from '../../../platform/db/writes';
import type { Uses } from '../../../platform/events/foundation';
import { type Trade, trades } from './tables';

export const ACTIVE: readonly TradeStatus[] = ['pending', 'open'];

/** An order is pending again when a part of it has filled and gone, which can be before its closing deal is listed. */
export const hasFilled = ({ status, mergedInto, exitPrice, planVolume }: Trade): boolean =>
  ['open', 'closed', 'merged'].includes(status) || mergedInto !== null || exitPrice !== null || planVolume > 0;

export type NewTrade = Omit<
  typeof trades.$inferInsert,
  'id' | 'ledger' | 'accountId' | 'mode' | 'money' | 'feed' | 'currency'
>;

export interface TradeFilter extends Narrowing {
  account_id?: string | undefined;
  session_id?: string | undefined;
  mode?: Mode | undefined;
}

export function holdingOf({
  ticket,
  symbol,
  side,
  volume,
  entryPrice,
  stopLoss,
  takeProfit,
  openedAt,
}: Trade): Holding {
  return { ticket, tag: null, symbol, side, volume, stopLoss, takeProfit, price: entryPrice, time: openedAt };
}

export type TradeStore = ReturnType<typeof createTradeStore>;

interface Needs extends Uses<'db' | 'changes' | 'newId'> {
  /** Runs in the transaction in which one more of a group's entries turns out to have filled, however it was found. */
  onDoubleFill(filled: Trade[], accountId: string): void;
}

const hasFilledInGroup = (trade: Trade) => trade.group !== null && hasFilled(trade);

export function createTradeStore({ db, changes, newId, onDoubleFill }: Needs) {
  const inLedger = eq(trades.ledger, sql.placeholder('ledger'));
  const select = () => db.select().from(trades);
  const byId = select()
    .where(eq(trades.id, sql.placeholder('id')))
    .prepare();
  const activeIn = select()
    .where(and(inArray(trades.status, ACTIVE), inLedger))
    .orderBy(trades.seq)
    .prepare();
  const activeLedgers = db
    .selectDistinct({ ledger: trades.ledger })
    .from(trades)
    .where(and(inArray(trades.status, ACTIVE), between(trades.ledger, sql.placeholder('from'), sql.placeholder('to'))))
    .prepare();
  const withTicket = select()
    .where(and(inLedger, eq(trades.ticket, sql.placeholder('ticket'))))
    .prepare();

  const inGroup = select()
    .where(eq(trades.group, sql.placeholder('group')))
    .prepare();

  const [insert, amend] = [inserterInto(db, trades), patcherOf(db, trades, trades.id)];

  function get(id: string): Trade {
    const trade = byId.get({ id });
    if (!trade) throw notFound('trade', id, 'list_active_trades');
    return trade;
  }

  function written(trade: Trade, before?: Trade): Trade {
    const isNewFill = hasFilledInGroup(trade) && !(before && hasFilledInGroup(before));
    const filled = isNewFill ? inGroup.all({ group: trade.group }).filter(hasFilled) : [];
    if (filled.length > 1) onDoubleFill(filled, trade.accountId);
    return trade;
  }

  function add(venue: Venue, trade: NewTrade, action: ChangeEvent['action'], detail: object): Trade {
    const { key: ledger, account, mode, money, feed } = venue;
    const place = { ledger, accountId: account.id, mode, money, feed: feed.kind(), currency: account.currency };
    const id = newId('trd');
    insert({ ...trade, ...place, id });
    changes.record(SYSTEM, action, id, { ...detail, currency: account.currency });
    return written(get(id));
  }

  return {
    get,
    withTicket: (ledger: string, ticket: string): Trade | undefined => withTicket.get({ ledger, ticket }),
    activeIn: (ledger: string): Trade[] => activeIn.all({ ledger }),
    /** The sessions' own ledgers on a venue's account in which anything is open. */
    busyOwnLedgers(venue: Venue): string[] {
      const [from, to] = ownLedgersOf(venue);
      return activeLedgers.all({ from, to }).map(({ ledger }) => ledger);
    },
    inGroup: (group: string | null | undefined): Trade[] => (group ? inGroup.all({ group }) : []),

    page: (filter: TradeFilter & PageRequest, statuses?: readonly TradeStatus[]): Trade[] =>
      newestFirst(select(), trades.seq, filter, [
        statuses ? inArray(trades.status, statuses) : ne(trades.status, 'merged'),
        // Years of imported trades would bury the recent ones.
        matches(trades.accountId, filter.account_id) ?? notLike(trades.ledger, `live:${STATEMENT}/%`),
        matches(trades.sessionId, filter.session_id),
        matches(trades.mode, filter.mode),
        ofSymbol(db, trades, trades.symbol, filter.symbol),
        inPeriod(sql`coalesce(${trades.closedAt}, ${trades.openedAt})`, filter),
      ]),

    insert: (venue: Venue, trade: NewTrade): Trade => add(venue, trade, `trade.${trade.status}`, trade),

    /** For a trade that was over before the app saw it. Its event is no `trade.closed`, so nothing takes it for news. */
    filePast(venue: Venue, trade: NewTrade): Trade {
      const { symbol, side, volume, unit } = trade;
      return add(venue, trade, 'past_trade.filed', { symbol, side, volume, unit });
    },

    /** Writes the fields that differ. The event is `trade.<status>` for a new status, and otherwise `trade.updated`. */
    update(trade: Trade, next: Partial<Trade>): Trade {
      const differing = Object.entries(next).filter(([field, value]) => trade[field as keyof Trade] !== value);
      if (differing.length === 0) return trade;
      const patch: Partial<Trade> = Object.fromEntries(differing);
      amend(trade.id, patch);
      changes.record(SYSTEM, `trade.${patch.status ?? 'updated'}`, trade.id, { ...patch, currency: trade.currency });
      return written({ ...trade, ...patch }, trade);
    },
  };
}
