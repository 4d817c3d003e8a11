import type { Side } from '#shared/trading';
import { type EpochMs, MINUTE_MS, type Money, type Price, toIso } from '#shared/units';
import type { ChangeWish, OrderWish, Wish } from '../drafting/wish';
import type { Holding } from '../holdings';
import { type Contract, direction, exitPrice, type Quote } from '../market';
import { profitOf } from '../pricing';
import { snapPrice } from '../steps';
import type { Api } from './api';

const MAX_ORDERS_PER_BAR = 50;
const MAX_NOTE_LENGTH = 500;

/** The account as a strategy sees it at a bar's close: the simulator's book, or a venue's. */
export interface Desk {
  readonly contract: Contract;
  readonly time: EpochMs;
  /** Changes whenever a position or an order does. */
  readonly version: number;
  readonly positions: readonly Holding[];
  readonly orders: readonly Holding[];
  quote(): Quote;
  balance(): Money;
  equity(): Money;
}

function positive(name: string, value: unknown): number {
  if (typeof value === 'number' && value > 0 && value < 1e9) return value;
  const hint = Number.isNaN(value) ? ' An indicator is NaN until it has enough bars: check isReady.' : '';
  throw new Error(`${name} must be a positive number, not ${String(value)}.${hint}`);
}

const optional = (name: string, value: unknown) => (value === undefined ? value : positive(name, value));

function ticketOf(held: Api.Order | undefined): string {
  const id = held?.id;
  if (typeof id === 'string') return id;
  throw new Error('Pass a position from trade.positions, or an order from trade.orders.');
}

export class HeldView implements Api.Position {
  readonly id: string;
  readonly side: Side;
  readonly lots: number;
  readonly price: number;
  readonly stopLoss: number | null;
  readonly takeProfit: number | null;
  readonly time: number;
  readonly #desk: Desk;

  constructor(held: Holding, desk: Desk) {
    this.id = held.ticket;
    this.side = held.side;
    this.lots = held.volume;
    this.price = held.price;
    this.stopLoss = held.stopLoss;
    this.takeProfit = held.takeProfit;
    this.time = held.time;
    this.#desk = desk;
  }

  get profit(): number {
    const { contract } = this.#desk;
    const now = exitPrice(this.side, this.#desk.quote());
    return profitOf(contract, this.side, this.lots, this.price, now) / contract.minorPerMajor;
  }
}

/** Turns a strategy's calls into wishes. Each value is read once and checked, since its code is not trusted. */
export class TradeView implements Api.Trade {
  readonly #desk: Desk;
  readonly #outbox: { wishes: Wish[]; open: boolean };
  #seen = -1;
  #positions: HeldView[] = [];
  #orders: HeldView[] = [];

  constructor(desk: Desk, outbox: { wishes: Wish[]; open: boolean }) {
    this.#desk = desk;
    this.#outbox = outbox;
  }

  #refresh(): void {
    const desk = this.#desk;
    if (this.#seen === desk.version) return;
    this.#seen = desk.version;
    this.#positions = desk.positions.map((held) => new HeldView(held, desk));
    this.#orders = desk.orders.map((held) => new HeldView(held, desk));
  }

  #send(wish: Wish): void {
    const { wishes, open } = this.#outbox;
    if (!open) throw new Error('Trade in the function that setup returns, not in setup itself.');
    if (wishes.length >= MAX_ORDERS_PER_BAR) throw new Error(`A bar takes at most ${MAX_ORDERS_PER_BAR} orders.`);
    wishes.push(wish);
  }

  #change(change: ChangeWish): void {
    this.#send({ change });
  }

  #level(name: string, value: unknown): Price | undefined {
    return value === undefined ? value : snapPrice(positive(name, value), this.#desk.contract);
  }

  #open(side: Side, order: Api.OrderOptions): void {
    const { contract, time } = this.#desk;
    const limit = this.#level('limit', order.limit);
    const stop = this.#level('stop', order.stop);
    const minutes = optional('expiresInMinutes', order.expiresInMinutes);
    const entry: OrderWish = {
      symbol: contract.name,
      side,
      order_type: limit !== undefined ? 'limit' : stop !== undefined ? 'stop' : 'market',
      price: limit ?? stop,
      stop_loss: snapPrice(positive('stopLoss', order.stopLoss), contract),
      take_profit: this.#level('takeProfit', order.takeProfit),
      volume: optional('lots', order.lots),
      risk_percent: optional('riskPercent', order.riskPercent),
      expires_at: minutes === undefined ? minutes : toIso(time + Math.ceil(minutes) * MINUTE_MS),
    };
    if (limit !== undefined && stop !== undefined) throw new Error('Give limit or stop, not both.');
    if ((entry.volume === undefined) === (entry.risk_percent === undefined)) {
      throw new Error('Give exactly one of lots and riskPercent.');
    }
    this.#send({ entry, note: String(order.note ?? '').slice(0, MAX_NOTE_LENGTH) });
  }

  get positions(): readonly Api.Position[] {
    this.#refresh();
    return this.#positions;
  }

  get orders(): readonly Api.Order[] {
    this.#refresh();
    return this.#orders;
  }

  get isFlat(): boolean {
    return this.#desk.positions.length === 0 && this.#desk.orders.length === 0;
  }

  buy(order: Api.OrderOptions): void {
    this.#open('buy', order);
  }

  sell(order: Api.OrderOptions): void {
    this.#open('sell', order);
  }

  close(position: Api.Position, lots?: number): void {
    const trade_id = ticketOf(position);
    const volume = optional('lots', lots);
    this.#change(volume === undefined ? { action: 'close', trade_id } : { action: 'partial_close', trade_id, volume });
  }

  closeAll(side?: Side): void {
    for (const held of this.#desk.positions) {
      if (side === undefined || held.side === side) this.#change({ action: 'close', trade_id: held.ticket });
    }
  }

  modify(held: Api.Order, levels: Parameters<Api.Trade['modify']>[1]): void {
    this.#change({
      action: 'modify',
      trade_id: ticketOf(held),
      stop_loss: this.#level('stopLoss', levels.stopLoss),
      take_profit: this.#level('takeProfit', levels.takeProfit),
      price: this.#level('price', levels.price),
    });
  }

  trail(position: Api.Position, stopLoss: number): void {
    const { contract, positions } = this.#desk;
    const ticket = ticketOf(position);
    const held = positions.find((open) => open.ticket === ticket);
    const level = snapPrice(positive('stopLoss', stopLoss), contract);
    if (!held) return;
    const sign = direction(held.side);
    if (held.stopLoss !== null && (level - held.stopLoss) * sign <= 0) return;
    const room = snapPrice((exitPrice(held.side, this.#desk.quote()) - level) * sign, contract);
    if (room <= 0 || room < contract.minStopDistance) return;
    this.#change({ action: 'modify', trade_id: ticket, stop_loss: level });
  }

  cancel(order: Api.Order): void {
    this.#change({ action: 'cancel', trade_id: ticketOf(order) });
  }

  cancelAll(): void {
    for (const { ticket } of this.#desk.orders) this.#change({ action: 'cancel', trade_id: ticket });
  }
}
