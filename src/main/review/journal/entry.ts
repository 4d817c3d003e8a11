import { eq } from 'drizzle-orm';
import type { Deal } from '#engine/holdings';
import { direction, entryPrice, pointOf } from '#engine/market';
import { rMultipleOf } from '#engine/statistics/results';
import { twoPlaces, unlessNull } from '#engine/statistics/views';
import type { JournalEntry } from '#shared/catalogue/journal';
import { nullIfRefused } from '#shared/errors';
import { roundMoney, toMajor, toMajorOrNull } from '#shared/money';
import { SECOND_MS, toIso } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import { averagePrice } from '../../trading/orders/ledger/evidence';
import { levelsOf } from '../../trading/orders/ledger/levels';
import { journalNotes, type Trade } from '../../trading/orders/ledger/tables';
import { isEntry } from '../../trading/orders/requests/leg';
import type { RequestStore } from '../../trading/orders/requests/store';
import type { TradeRequest } from '../../trading/orders/requests/tables';
import type { Sessions } from '../../trading/sessions/sessions';
import { fillsOf } from './fills';
import type { Ask } from './reader';
import { type Excursion, entryContexts } from './tables';

interface Needs extends Uses<'db'> {
  ask: Ask;
  sessions: Sessions;
  requests: RequestStore;
  excursionOf(trade: Trade, mayMeasure: boolean): Promise<Excursion | null>;
}

/**
 * How much worse the entry filled than its order's price or the quote at sending, and its size beside the request's
 * first order. A copy's quote is not kept. What was added later on a netting account is left out.
 */
function slippageOf(trade: Trade, request: TradeRequest | null, entries: Deal[]) {
  const own = request?.legs.find(({ tradeId, leg }) => tradeId === trade.id && isEntry(leg));
  const order = own?.leg.instruction;
  const isFilled = trade.status === 'open' || trade.status === 'closed';
  if (order?.kind !== 'open' || !isFilled || request?.accountId !== trade.accountId) return null;
  const quote = request?.decidedQuote ?? request?.proposedQuote;
  const asked = order.trigger ?? order.price ?? (quote ? entryPrice(trade.side, quote) : null);
  const fills = entries.filter((deal) => !deal.order);
  const paid = fills.length > 0 ? averagePrice(fills) : trade.entryPrice;
  const first = request.legs[0]?.leg.instruction;
  const share = first?.kind === 'open' ? order.volume / first.volume : 1;
  return unlessNull(asked, (price) => ({ distance: (paid - price) * direction(trade.side), share }));
}

export type EntryReader = ReturnType<typeof createEntryReader>;

export function createEntryReader({ db, ask, sessions, requests, excursionOf }: Needs) {
  const levelsIn = (trade: Trade): JournalEntry['levels'] =>
    levelsOf(db, trade, requests.legsOfTrade(trade.id)).map(({ time, stopLoss, takeProfit }) => ({
      time: toIso(Math.max(time, trade.openedAt)),
      stop_loss: stopLoss,
      take_profit: takeProfit,
    }));

  const exitsOf = (trade: Trade) =>
    fillsOf(db, trade, 'out').map(({ time, price, volume }) => ({ time: toIso(time), price, volume }));

  const notesOf = (trade: Trade) =>
    db
      .select()
      .from(journalNotes)
      .where(eq(journalNotes.tradeId, trade.id))
      .all()
      .map(({ seq, text, author, createdAt }) => ({ id: String(seq), text, author, created_at: toIso(createdAt) }));

  return async (trade: Trade, { mayMeasure = true } = {}): Promise<JournalEntry> => {
    const { currency, risk } = trade;
    const { row, delayCost } = await ask('journalRow', trade.id);
    const excursion = await excursionOf(trade, mayMeasure).catch(nullIfRefused);
    const request = unlessNull(trade.requestId, requests.get);
    const context = db
      .select()
      .from(entryContexts)
      .where(eq(entryContexts.requestId, trade.requestId ?? ''))
      .get();
    const tickSize = request?.legs.find(({ tradeId }) => tradeId === trade.id)?.leg.ticks?.tickSize;
    const money = (minor: number) => toMajor(roundMoney(minor), currency);
    const extreme = (price: number, net: number) => ({
      price,
      amount: money(net),
      r_multiple: unlessNull(rMultipleOf({ net, risk }), twoPlaces),
    });
    return {
      ...row,
      ...{ feed: trade.feed, currency, digits: trade.digits, session_id: trade.sessionId },
      session_name: unlessNull(trade.sessionId, (id) => sessions.get(id).name),
      playbooks: context?.playbooks ?? [],
      entry_price: trade.entryPrice,
      exit_price: trade.exitPrice,
      close_reason: trade.closeReason,
      risk_amount: toMajorOrNull(risk, currency),
      commission: money(trade.commission),
      swap: money(trade.swap),
      reasoning: request?.reasoning || null,
      confidence: request?.confidence ?? null,
      approval: request?.authority
        ? {
            by: request.authority.by,
            authority: request.authority.kind,
            seconds: ((request.decidedAt ?? request.createdAt) - request.createdAt) / SECOND_MS,
            delay_cost: unlessNull(delayCost, money),
          }
        : null,
      slippage: unlessNull(slippageOf(trade, request, fillsOf(db, trade, 'in')), ({ distance, share }) => ({
        points: twoPlaces(distance / pointOf(trade)),
        ...(tickSize && { ticks: twoPlaces(distance / tickSize) }),
        cost: unlessNull(context?.valuePerPrice ?? null, (value) => money(distance * share * value)),
      })),
      best_excursion: excursion && extreme(excursion.bestPrice, excursion.best),
      worst_excursion: excursion && extreme(excursion.worstPrice, excursion.worst),
      levels: levelsIn(trade),
      exits: exitsOf(trade),
      data_seen: context?.seen && context.seenAt !== null ? { time: toIso(context.seenAt), text: context.seen } : null,
      journal: notesOf(trade),
    };
  };
}
