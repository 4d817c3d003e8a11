import type { DealReason, Side } from '#shared/trading';
import type { EpochMs, Lots, Money, Price } from '#shared/units';
import type { Moment } from '../fills/instructions';
import type { Deal, Levels, Order } from '../holdings';
import type { Contract } from '../market';
import { oneROf } from '../plans/progress';
import { riskOf } from '../pricing';
import type { TradeResult } from '../statistics/results';
import { exactLots } from '../steps';

const MAX_TRADES = 200_000;

/** A position from its entry to its last exit. Its levels are those that it was opened with. */
export interface TestedTrade extends TradeResult {
  /** Absent in a backtest that was stored before baskets, and in another platform's. It is then the run's own. */
  symbol?: string;
  /** When its entry order was placed. Absent where `symbol` is. */
  placedAt?: EpochMs;
  side: Side;
  volume: Lots;
  entryPrice: Price;
  /** Weighted by volume, where it left in parts. */
  exitPrice: Price;
  /** Only MetaTrader's tester makes trades without one. */
  stopLoss: Price | null;
  takeProfit: Price | null;
  commission: Money;
  swap: Money;
  /** The balance that it was opened on. */
  balance: Money;
  reason: DealReason | 'end_of_test' | 'protection';
  /** Whether the order that closed it was its time stop's. */
  timeStop?: true;
  note: string;
}

interface Held {
  contract: Contract;
  placedAt: EpochMs;
  order: Order;
  note: string;
  trade: TestedTrade | null;
  left: Lots;
  /** The latest fill, and the stop that came with it. */
  fill: Price;
  stop: Price | null;
}

const averaged = (price: Price, volume: Lots, deal: Deal) =>
  volume === 0 ? deal.price : (price * volume + deal.price * deal.volume) / (volume + deal.volume);

/** Builds trades from the simulator's deals. */
export class TradeRecord {
  readonly closed: TestedTrade[] = [];
  entries = 0;
  readonly #open = new Map<string | null | undefined, Held>();

  expect(ticket: string, { contract, time: placedAt }: Moment, order: Order, note: string): void {
    this.#open.set(ticket, { contract, placedAt, order, note, trade: null, left: 0, fill: 0, stop: null });
  }

  /** The distance from a position's latest fill to the stop that it had then. */
  oneROf(ticket: string | null | undefined): number | null {
    const held = this.#open.get(ticket);
    return held ? oneROf(held.order.side, held.fill, held.stop) : null;
  }

  volumeOf(ticket: string | null): Lots {
    return this.#open.get(ticket)?.left ?? 0;
  }

  /** Notes that a pending order's levels moved before it filled, or with null that it was cancelled. */
  revise(ticket: string, levels: Levels | null): void {
    const held = this.#open.get(ticket);
    if (!levels) this.#open.delete(ticket);
    else if (held) held.order = { ...held.order, stopLoss: levels.stopLoss, takeProfit: levels.takeProfit };
  }

  /** Says why the last `count` trades closed, where their deals only say that an order did it. */
  markLast(count: number, reason: TestedTrade['reason']): void {
    for (const trade of this.closed.slice(this.closed.length - count)) trade.reason = reason;
  }

  /** A position's time stop has sent its close, whose deal is not booked yet. */
  timeOut(ticket: string): void {
    const trade = this.#open.get(ticket)?.trade;
    if (trade) trade.timeStop = true;
  }

  /** On a netting account. One R becomes the most that the position has risked. */
  #add(held: Held, trade: TestedTrade, deal: Deal): void {
    const { stopLoss } = this.#open.get(deal.order)?.order ?? held.order;
    this.#open.delete(deal.order);
    trade.entryPrice = averaged(trade.entryPrice, trade.volume, deal);
    trade.volume = exactLots(trade.volume + deal.volume);
    trade.net += deal.commission;
    trade.entryCost += deal.commission;
    trade.commission += deal.commission;
    held.left = exactLots(held.left + deal.volume);
    held.fill = deal.price;
    held.stop = stopLoss;
    const risk = stopLoss && riskOf(held.contract, trade.side, held.left, trade.entryPrice, stopLoss);
    trade.risk = risk === null ? null : Math.max(risk, trade.risk ?? 0);
  }

  book(deal: Deal, balance: Money): void {
    const held = this.#open.get(deal.ticket);
    if (!held) throw new Error(`The deal ${deal.id} belongs to no order`);
    const { order, trade } = held;
    if (trade === null) {
      if (++this.entries > MAX_TRADES)
        throw new Error(`A run makes at most ${MAX_TRADES} trades. Test a shorter period.`);
      held.left = deal.volume;
      held.fill = deal.price;
      held.stop = order.stopLoss;
      held.trade = {
        symbol: order.symbol,
        placedAt: held.placedAt,
        side: order.side,
        volume: deal.volume,
        openedAt: deal.time,
        closedAt: deal.time,
        entryPrice: deal.price,
        exitPrice: deal.price,
        stopLoss: order.stopLoss,
        takeProfit: order.takeProfit,
        net: deal.commission,
        entryCost: deal.commission,
        commission: deal.commission,
        swap: 0,
        risk: order.stopLoss && riskOf(held.contract, order.side, deal.volume, deal.price, order.stopLoss),
        balance,
        reason: deal.reason,
        note: held.note,
      };
      return;
    }

    if (deal.kind === 'in') {
      this.#add(held, trade, deal);
      return;
    }
    trade.exitPrice = averaged(trade.exitPrice, exactLots(trade.volume - held.left), deal);
    trade.net += deal.profit + deal.commission + deal.swap;
    trade.commission += deal.commission;
    trade.swap += deal.swap;
    trade.closedAt = deal.time;
    trade.reason = deal.reason;
    held.left = exactLots(held.left - deal.volume);
    if (held.left > 0) return;
    this.#open.delete(deal.ticket);
    this.closed.push(trade);
  }
}
