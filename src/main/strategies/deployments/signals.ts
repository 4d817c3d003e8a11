import { and, count, desc, eq, sql } from 'drizzle-orm';
import type { OrderWish } from '#engine/drafting/wish';
import { netOf } from '#engine/holdings';
import { SYSTEM } from '#shared/actor';
import type { SignalFate, SignalView } from '#shared/catalogue/deployment-record';
import { formatMinute } from '#shared/format';
import { sum, toMajor } from '#shared/money';
import type { Side } from '#shared/trading';
import { type EpochMs, type Money, toIso } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import { auditRecord } from '../../platform/events/tables';
import { type Trade, trades } from '../../trading/orders/ledger/tables';
import type { Trading } from '../../trading/orders/orders';
import { isEntry } from '../../trading/orders/requests/leg';
import { type TradeRequest, tradeRequests } from '../../trading/orders/requests/tables';
import type { Deployment } from '../code/tables';

const SKIPPED = 'deployment.entry_skipped';
const MISSED = 'deployment.bars_missed';
/** How many signals, and how many interruptions, a log shows. */
const LOGGED = 10;
const EXITS = ['close', 'partial_close', 'cancel'];

/** An entry that never became a request. */
export interface Skipped {
  time: EpochMs;
  symbol: string;
  side: Side;
  why: string;
}

/** The bars that closed after `from`, up to and at `to`, gave no entries. */
export interface Gap {
  from: EpochMs;
  to: EpochMs;
}

export const signalKey = ({ id }: Deployment, era: string, barClose: EpochMs, index: number): string =>
  `${id}:${era}:${barClose}:${index}`;

/** The run and the bar of a request that the deployment made, from its stored key. Null for anybody else's. */
export function originOf({ id }: Deployment, key: string | null): { era: string; barClose: EpochMs } | null {
  const [, maker, era, barClose] = key?.split(':') ?? [];
  return maker === id && era ? { era, barClose: Number(barClose) } : null;
}

export type Signals = ReturnType<typeof createSignals>;

/** A deployment's signals are its requests, and the entries that the audit record shows it to have skipped. */
export function createSignals({ db, changes, trading }: Uses<'db' | 'changes'> & { trading: Trading }) {
  const noted = ({ id }: Deployment, action: typeof SKIPPED | typeof MISSED) =>
    and(eq(auditRecord.subjectId, id), eq(auditRecord.action, action));

  /** Newest first. SQLite reads a limit of -1 as none. */
  const details = <Detail>(deployment: Deployment, action: typeof SKIPPED | typeof MISSED, limit = -1) =>
    db
      .select({ detail: auditRecord.detail })
      .from(auditRecord)
      .where(noted(deployment, action))
      .orderBy(desc(auditRecord.seq))
      .limit(limit)
      .all()
      .map(({ detail }) => detail as Detail);

  const madeBy = ({ id, sessionId }: Deployment) =>
    and(eq(tradeRequests.sessionId, sessionId), sql`instr(${tradeRequests.idempotencyKey}, ${`:${id}:`}) > 0`);

  /** Copies on other accounts are left out. */
  const heldBy = ({ sessionId, accountId }: Deployment) =>
    and(eq(trades.sessionId, sessionId), eq(trades.accountId, accountId));

  /** Newest first. */
  const requestsOf = (deployment: Deployment, limit = -1) =>
    db
      .select({ id: tradeRequests.id })
      .from(tradeRequests)
      .where(madeBy(deployment))
      .orderBy(desc(tradeRequests.seq))
      .limit(limit)
      .all()
      .flatMap(({ id }) => {
        const request = trading.requests.get(id);
        const origin = originOf(deployment, request.idempotencyKey);
        return origin ? { request, ...origin } : [];
      });

  /** Copies on other accounts are left out, and so is a net position that it only added to. */
  const tradesOpenedBy = ({ id, legs, accountId }: TradeRequest): Trade[] =>
    legs
      .flatMap(({ leg, tradeId }) =>
        tradeId !== null && isEntry(leg) && leg.accountId === accountId ? trading.trades.get(tradeId) : [],
      )
      .filter(({ requestId }) => requestId === id);

  function viewOf({ request, barClose }: { request: TradeRequest; barClose: EpochMs }): SignalView {
    const { action, reasons, note, legs, currency } = request;
    const opened = tradesOpenedBy(request);
    const closed = opened.filter(({ status }) => status === 'closed');
    const lapsed = opened.length > 0 && opened.every(({ status }) => status === 'cancelled');
    return {
      time: toIso(barClose),
      kind: action === 'open' ? 'entry' : EXITS.includes(action) ? 'exit' : 'change',
      summary: request.summary,
      fate: request.status,
      reason: note ?? reasons[0]?.message ?? (lapsed ? 'The order was placed, and never filled.' : null),
      request_id: request.id,
      trade_id: closed[0]?.id ?? legs[0]?.tradeId ?? null,
      net_pnl: closed.length > 0 ? toMajor(sum(closed, netOf), currency) : null,
    };
  }

  const skippedView = ({ time, symbol, side, why }: Skipped): SignalView => ({
    time: toIso(time),
    kind: 'entry',
    summary: `${side === 'buy' ? 'Buy' : 'Sell'} ${symbol}`,
    fate: 'skipped',
    reason: `It was not sent, as ${why}.`,
    ...{ request_id: null, trade_id: null, net_pnl: null },
  });

  /** Newest first. */
  const latest = (deployment: Deployment, limit: number): SignalView[] =>
    [...requestsOf(deployment, limit).map(viewOf), ...details<Skipped>(deployment, SKIPPED, limit).map(skippedView)]
      .sort((a, b) => Date.parse(b.time) - Date.parse(a.time))
      .slice(0, limit);

  return {
    latest,
    requestsOf,
    tradesOpenedBy,
    /** Those that it has given signals in, the latest first. */
    symbolsOf: (deployment: Deployment): string[] => [
      ...new Set(requestsOf(deployment).flatMap(({ request }) => request.legs[0]?.leg.instruction.symbol ?? [])),
    ],
    skipped: (deployment: Deployment): Skipped[] => details(deployment, SKIPPED),
    gaps: (deployment: Deployment): Gap[] => details(deployment, MISSED),

    noteSkipped: ({ id }: Deployment, time: EpochMs, { symbol, side }: OrderWish, why: string): void =>
      changes.record(SYSTEM, SKIPPED, id, { time, symbol, side, why } satisfies Skipped),
    noteMissed: ({ id }: Deployment, from: EpochMs, to: EpochMs): void =>
      changes.record(SYSTEM, MISSED, id, { from, to } satisfies Gap),

    /** The money that its session has booked so far, with that of trades which are still open. */
    booked(deployment: Deployment): { closed: number; booked: Money } {
      const totals = db
        .select({
          closed: sql<number>`total(${trades.status} = 'closed')`,
          booked: sql<Money>`total(${trades.profit} + ${trades.commission} + ${trades.swap})`,
        })
        .from(trades)
        .where(heldBy(deployment))
        .get();
      return totals ?? { closed: 0, booked: 0 };
    },

    /** In the order in which they closed. */
    closedTrades: (deployment: Deployment): Trade[] =>
      db
        .select()
        .from(trades)
        .where(and(heldBy(deployment), eq(trades.status, 'closed')))
        .orderBy(trades.closedAt, trades.seq)
        .all(),

    entryFates(deployment: Deployment): Partial<Record<SignalFate, number>> {
      const asked = db
        .select({ fate: tradeRequests.status, entries: count() })
        .from(tradeRequests)
        .where(and(madeBy(deployment), eq(tradeRequests.action, 'open')))
        .groupBy(tradeRequests.status)
        .all();
      const skipped = db.select({ entries: count() }).from(auditRecord).where(noted(deployment, SKIPPED)).get();
      const all = [...asked, { fate: 'skipped', entries: skipped?.entries ?? 0 }];
      return Object.fromEntries(all.flatMap(({ fate, entries }) => (entries > 0 ? [[fate, entries]] : [])));
    },

    /** Its latest signals and the times at which it did not run, as lines of a log. */
    logLines(deployment: Deployment): string[] {
      const gaps = details<Gap>(deployment, MISSED, LOGGED);
      return [
        ...latest(deployment, LOGGED).map(
          ({ time, summary, fate, reason }) =>
            `${time} ${summary}: ${fate.replace('_', ' ')}.${reason ? ` ${reason}` : ''}`,
        ),
        ...gaps.map(({ from, to }) => `${toIso(from)} It missed the bars from here to ${formatMinute(to + 1)} UTC.`),
      ];
    },
  };
}
