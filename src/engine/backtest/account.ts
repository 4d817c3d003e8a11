import type { Reason } from '#shared/denials';
import type { EpochMs, Money } from '#shared/units';
import type { Wish } from '../drafting/wish';
import { type Book, equityOf, newBook } from '../fills/book';
import { applyMove, type Move } from '../fills/moves';
import { holdingsOf } from '../holdings';
import type { Quote } from '../market';
import type { PlanState } from '../plans/progress';
import type { Entry } from '../risk/entry';
import type { Curve } from '../statistics/curves';
import { type Day, EquityRecord } from './equity-record';
import { OrderDesk } from './order-desk';
import { PlanRecord } from './plan-record';
import { Referee, type Rules } from './referee';
import type { Seat, SymbolTerms } from './seat';
import { sweepBook } from './sweep-book';
import { type TestedTrade, TradeRecord } from './trade-record';

export interface Terms extends Rules, SymbolTerms {
  balance: Money;
  /** The symbols after the first. */
  basket?: SymbolTerms[];
}

/** How often orders were skipped for one cause, with the first such message. */
export interface Denial {
  code: string;
  count: number;
  example: string;
}

/** What the account's protections did. `early` counts those that had to be done at a bar's open, ahead of their time. */
export interface Swept {
  closed: number;
  cancelled: number;
  early: number;
}

export interface Outcome {
  trades: TestedTrade[];
  days: Day[];
  equity: Curve;
  ambiguousExits: number;
  denials: Denial[];
  swept?: Swept;
}

/** A stretch of one symbol's prices. */
export interface SeatMove {
  seat: Seat;
  move: Move;
}

/** A backtest's account: the fill simulator's book under its plans, limits and protections, with all that it has done. */
export class TestedAccount {
  version = 0;
  /** How many orders have filled into another's position, on a netting account. */
  merges = 0;
  isExposed = false;
  /** Whether a trade has rules that must see every bar. */
  isRuled = false;
  readonly book: Book;
  readonly referee: Referee;
  readonly equity: EquityRecord;
  readonly trades = new TradeRecord();
  #entriesBeforeToday = 0;
  readonly #seats: readonly Seat[];
  readonly #clock: { readonly time: EpochMs };
  readonly #plans = new PlanRecord();
  readonly #desk: OrderDesk;
  readonly #denials = new Map<string, Denial>();
  readonly #swept: Swept = { closed: 0, cancelled: 0, early: 0 };

  constructor(terms: Terms, seats: readonly Seat[], clock: { readonly time: EpochMs }) {
    const { contract, balance } = terms;
    this.#seats = seats;
    this.#clock = clock;
    this.book = newBook(balance);
    this.book.netting = terms.netting === true;
    const contractOf = (symbol: string) => this.seatOf(symbol).contract;
    this.referee = new Referee(terms, contract.currency, contractOf, this.book, clock.time);
    this.equity = new EquityRecord(clock.time, balance);
    this.#desk = new OrderDesk({
      book: this.book,
      trades: this.trades,
      plans: this.#plans,
      judge: (entry) => this.#judge(entry),
      atr: (symbol, timeframe) => this.seatOf(symbol).atr(timeframe, clock.time),
      settle: () => this.#bookChanged(),
    });
    this.#fit();
  }

  /** The first seat answers for a trade that is gone, and so has no symbol. */
  seatOf(symbol: string | undefined): Seat {
    return this.#seats.find(({ contract }) => contract.name === symbol) ?? (this.#seats[0] as Seat);
  }

  planOf(ticket: string): PlanState {
    const { orders } = this.book;
    const { cancelAt, group } = orders.find((order) => order.ticket === ticket) ?? {};
    const others = orders.filter((other) => group !== undefined && other.group === group && other.ticket !== ticket);
    return {
      ...(this.#plans.of(ticket) ?? { entered: 0, since: 0 }),
      oneR: this.trades.oneROf(ticket),
      cancelAt,
      alternatives: others.map((other) => other.ticket),
    };
  }

  #bookChanged(): void {
    const book = this.book;
    for (const deal of book.deals) {
      this.trades.book(deal, book.balance);
      this.referee.tally.add(deal);
      if (deal.order) this.merges++;
      if (deal.kind === 'in' && !this.#plans.isEmpty)
        this.#plans.filled(deal, this.trades.volumeOf(deal.ticket), this.trades.oneROf(deal.ticket));
    }
    book.deals = [];
    this.version++;
    this.isExposed = book.positions.length > 0 || book.orders.length > 0;
    this.isRuled = !this.#plans.isIdle;
    this.#fit();
  }

  #fit(): void {
    for (const { quiet } of this.#seats) quiet.fit(this.book, this.referee.dueAt - 1);
  }

  /** Does at `now` what the protections are due to do by `until`. Every seat must be marked to then. */
  protect(now: EpochMs, until: EpochMs): void {
    const { referee, book } = this;
    while (referee.dueAt <= until) {
      const time = Math.max(referee.dueAt, now);
      const occasions = referee.take(time);
      const swept = this.#seats.map((seat) => sweepBook(book, occasions, seat.momentAt(now)));
      const cancelled = swept.flatMap((tickets) => tickets.cancelled);
      const closed = swept.flatMap((tickets) => tickets.closed);
      for (const ticket of cancelled) this.trades.revise(ticket, null);
      this.#bookChanged();
      this.trades.markLast(closed.length, 'protection');
      this.#swept.closed += closed.length;
      this.#swept.cancelled += cancelled.length;
      if (time > now) this.#swept.early += closed.length + cancelled.length;
      if (closed.length > 0) this.equity.observe(now - 1, equityOf(book), equityOf(book));
    }
  }

  /** The positions must be marked to the day's last quote. */
  closeDay(): void {
    const { book, trades } = this;
    const entries = trades.entries - this.#entriesBeforeToday;
    this.equity.closeDay(this.referee.dayStart, this.#clock.time - 1, equityOf(book), book.balance, entries);
    this.#entriesBeforeToday = trades.entries;
  }

  openDay(time: EpochMs): void {
    this.referee.look(time);
    this.#fit();
  }

  /** Runs moves that end together through the book. The seats that do not move must be marked. */
  move(moves: readonly SeatMove[], end: EpochMs): void {
    const { book, referee } = this;
    // A bar does not say what the price was at a time inside it, so a protection that is due there acts at its open.
    if (referee.dueAt < end) {
      let opened = 0;
      for (const { seat, move } of moves) {
        const { time, open, spread } = move;
        applyMove(book, seat.contract, { ...move, end: time, high: open, low: open, close: open });
        seat.mark(book, seat.quoteOf(open, spread, time));
        opened = Math.max(opened, time);
      }
      this.#bookChanged();
      this.protect(opened, end - 1);
    }
    for (const { seat, move } of moves) applyMove(book, seat.contract, move);
    this.#bookChanged();
    let worst = (1 - this.#seats.length) * book.balance;
    for (const seat of this.#seats) {
      const move = moves.find((each) => each.seat === seat)?.move;
      if (move) seat.quote = seat.quoteOf(move.close, move.spread, end);
      const { bid, ask } = seat.quote;
      worst += move ? seat.quiet.worstEquity(move.low, move.high, move.spread) : seat.quiet.equityAt(bid, ask - bid);
    }
    const equity = equityOf(book);
    this.equity.observe(end - 1, Math.min(equity, worst), equity);
    if (referee.mustLook(equity)) referee.look(Math.min(end, referee.dayEnd - 1));
    if (referee.dueAt <= end) this.protect(end, end);
  }

  /** Carries out what the rules of one seat's trades ask at a quote. The other seats must be marked. */
  runPlans(seat: Seat, quote: Quote): void {
    seat.quote = quote;
    const moment = seat.momentAt(quote.time);
    const wishes = this.#plans.due(this.book, moment);
    this.isRuled = !this.#plans.isIdle;
    if (wishes.length === 0) return;
    seat.mark(this.book, quote);
    for (const change of wishes) {
      const denial = this.#desk.place({ change }, moment);
      // No other rule asks for a whole close.
      if (!denial && change.action === 'close' && change.trade_id) this.trades.timeOut(change.trade_id);
    }
    this.#afterOrders(quote.time);
  }

  /** The look may find a breach, whose protection acts at once. */
  #judge(entry: Entry): Reason | undefined {
    const denial = this.referee.judge(entry, this.#clock.time);
    if (denial) this.protect(entry.quote.time, this.#clock.time);
    return denial;
  }

  #afterOrders(time: EpochMs): void {
    this.#bookChanged();
    const equity = equityOf(this.book);
    this.equity.observe(time - 1, equity, equity);
    if (this.referee.mustLook(equity))
      this.referee.look(Math.min(time, Math.max(this.#clock.time, this.referee.dayEnd - 1)));
    this.protect(time, time);
  }

  #symbolOf(wish: Wish): string | undefined {
    if ('entry' in wish) return wish.entry.symbol;
    const { position, order } = holdingsOf(this.book, wish.change.trade_id);
    return (position ?? order)?.symbol;
  }

  /** Counts an order that was not carried out. */
  skip(seat: Seat, denial: Reason): Reason {
    const { code, message } = denial;
    const example = this.#seats.length > 1 ? `${seat.contract.name}: ${message}` : message;
    const counted = this.#denials.get(code) ?? { code, count: 0, example };
    counted.count++;
    this.#denials.set(code, counted);
    return denial;
  }

  /** It gives the cause where the order was skipped. Every seat must be marked to the clock. */
  place(wish: Wish): Reason | undefined {
    const { time } = this.#clock;
    const seat = this.seatOf(this.#symbolOf(wish));
    // What fell due while nothing was held must not be done to this order.
    this.protect(time, time);
    const denial = this.#desk.place(wish, seat.momentAt(time));
    if (denial) return this.skip(seat, denial);
    this.#afterOrders(time);
  }

  /** Closes what is still open, and says whether there was any. Every seat must be marked to the clock. */
  closeAll(): boolean {
    const { closed } = this.trades;
    const before = closed.length;
    for (const { ticket } of this.book.positions) this.place({ change: { action: 'close', trade_id: ticket } });
    this.trades.markLast(closed.length - before, 'end_of_test');
    return closed.length > before;
  }

  outcome(): Outcome {
    return {
      trades: this.trades.closed,
      days: this.equity.days,
      equity: this.equity.curve(),
      ambiguousExits: this.book.ambiguousExits,
      denials: [...this.#denials.values()],
      swept: this.#swept,
    };
  }
}
