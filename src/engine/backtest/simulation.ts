import type { Reason } from '#shared/denials';
import type { EpochMs, Money, Price } from '#shared/units';
import { at } from '../bars';
import type { Wish } from '../drafting/wish';
import { type Book, equityOf, mark, newBook } from '../fills/book';
import type { Moment } from '../fills/instructions';
import { applyMove } from '../fills/moves';
import type { Holding } from '../holdings';
import { type Contract, exitPrice, pointOf, type Quote } from '../market';
import type { PlanState } from '../plans/progress';
import type { Entry } from '../risk/entry';
import type { Curve } from '../statistics/curves';
import { snapPrice } from '../steps';
import { Frame } from '../strategy/frame';
import type { Desk } from '../strategy/trade';
import { type Day, EquityRecord } from './equity-record';
import { OrderDesk } from './order-desk';
import { PlanRecord } from './plan-record';
import { QuietRange } from './quiet-range';
import { Referee, type Rules } from './referee';
import { sweepBook } from './sweep-book';
import { atrAt, type Tape } from './tape';
import { type TestedTrade, TradeRecord } from './trade-record';

export interface Terms extends Rules {
  contract: Contract;
  balance: Money;
  /** As a price distance. */
  slippage: number;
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

const NEVER = Number.POSITIVE_INFINITY;

/**
 * An account on a tape: the fill simulator and the risk rules, a bar at a time. Whoever decides, a strategy or a
 * model, calls `advance` for each bar and then `place` for each order, which fills at that bar's close.
 */
export class Simulation implements Desk {
  readonly contract: Contract;
  time: EpochMs = Number.NaN;
  version = 0;
  /** How many orders have filled into another's position, on a netting account. */
  merges = 0;
  #index: number;
  #exposed = false;
  /** Whether a trade has rules that must see every bar. */
  #ruled = false;
  #dayHadBars = false;
  #entriesBeforeToday = 0;
  readonly #terms: Terms;
  readonly #tape: Tape;
  readonly #frame: Frame;
  readonly #fine: Frame | null;
  readonly #point: number;
  readonly #book: Book;
  readonly #quiet: QuietRange;
  readonly #referee: Referee;
  readonly #equity: EquityRecord;
  readonly #trades: TradeRecord;
  readonly #plans = new PlanRecord();
  readonly #desk: OrderDesk;
  readonly #denials = new Map<string, Denial>();
  readonly #swept: Swept = { closed: 0, cancelled: 0, early: 0 };

  constructor(tape: Tape, firstIndex: number, terms: Terms) {
    const { contract, balance } = terms;
    this.contract = contract;
    this.time = at(tape.bars.time, firstIndex);
    this.#index = Math.max(0, firstIndex - 1);
    this.#terms = terms;
    this.#tape = tape;
    this.#frame = new Frame(tape.bars, tape.timeframe, tape.zone);
    this.#fine = tape.fine && new Frame(tape.fine.bars, tape.fine.timeframe, tape.zone);
    this.#point = pointOf(contract);
    this.#book = newBook(balance);
    this.#book.netting = terms.netting === true;
    this.#quiet = new QuietRange(contract);
    this.#referee = new Referee(terms, contract, this.#book, this.time);
    this.#equity = new EquityRecord(this.time, balance);
    this.#trades = new TradeRecord(contract);
    this.#desk = new OrderDesk({
      book: this.#book,
      trades: this.#trades,
      plans: this.#plans,
      judge: (entry) => this.#judge(entry),
      atr: (timeframe) => atrAt(tape, this.time, timeframe),
      settle: () => this.#bookChanged(),
    });
    this.#fit();
  }

  get positions(): readonly Holding[] {
    return this.#book.positions;
  }

  get orders(): readonly Holding[] {
    return this.#book.orders;
  }

  get closedTrades(): readonly TestedTrade[] {
    return this.#trades.closed;
  }

  planOf(ticket: string): PlanState {
    const { orders } = this.#book;
    const { cancelAt, group } = orders.find((order) => order.ticket === ticket) ?? {};
    const others = orders.filter((other) => group !== undefined && other.group === group && other.ticket !== ticket);
    return {
      ...(this.#plans.of(ticket) ?? { entered: 0, since: 0 }),
      oneR: this.#trades.oneROf(ticket),
      cancelAt,
      alternatives: others.map((other) => other.ticket),
    };
  }

  get nets(): boolean {
    return this.#book.netting === true;
  }

  #quoteOf(bid: Price, spread: number, time: EpochMs): Quote {
    return { bid, ask: snapPrice(bid + spread, this.contract), time };
  }

  quote(): Quote {
    const spread = at(this.#tape.closingSpread, this.#index) * this.#point;
    return this.#quoteOf(at(this.#tape.bars.close, this.#index), spread, this.time);
  }

  balance(): Money {
    return this.#book.balance;
  }

  equity(): Money {
    this.#markTo(this.quote());
    return equityOf(this.#book);
  }

  /** Quiet bars skip the book, so its floating figures are brought up to date only when they are read. */
  #markTo(quote: Quote): void {
    for (const position of this.#book.positions) mark(position, this.contract, exitPrice(position.side, quote));
  }

  #bookChanged(): void {
    const book = this.#book;
    for (const deal of book.deals) {
      this.#trades.book(deal, book.balance);
      this.#referee.tally.add(deal);
      if (deal.order) this.merges++;
      if (deal.kind === 'in' && !this.#plans.isEmpty)
        this.#plans.filled(deal, this.#trades.volumeOf(deal.ticket), this.#trades.oneROf(deal.ticket));
    }
    book.deals = [];
    this.version++;
    this.#exposed = book.positions.length > 0 || book.orders.length > 0;
    this.#ruled = !this.#plans.isIdle;
    this.#fit();
  }

  #fit(): void {
    this.#quiet.fit(this.#book, this.#referee.dueAt - 1);
  }

  #momentOf(quote: Quote): Moment {
    return { contract: this.contract, quote, time: quote.time, tag: null, slippage: this.#terms.slippage };
  }

  /** Does at `quote` what the protections are due to do by `until`. The positions must be marked to that quote. */
  #protect(quote: Quote, until: EpochMs): void {
    const referee = this.#referee;
    while (referee.dueAt <= until) {
      const time = Math.max(referee.dueAt, quote.time);
      const { closed, cancelled } = sweepBook(this.#book, referee.take(time), this.#momentOf(quote));
      for (const ticket of cancelled) this.#trades.revise(ticket, null);
      this.#bookChanged();
      this.#trades.markLast(closed.length, 'protection');
      this.#swept.closed += closed.length;
      this.#swept.cancelled += cancelled.length;
      if (time > quote.time) this.#swept.early += closed.length + cancelled.length;
      if (closed.length > 0) this.#equity.observe(quote.time - 1, this.#book.balance, this.#book.balance);
    }
  }

  #turnDay(time: EpochMs): void {
    const equity = this.equity();
    if (this.#dayHadBars) {
      const entries = this.#trades.entries - this.#entriesBeforeToday;
      this.#equity.closeDay(this.#referee.dayStart, this.time - 1, equity, this.#book.balance, entries);
      this.#entriesBeforeToday = this.#trades.entries;
    }
    this.#dayHadBars = false;
    this.#referee.look(time);
    this.#fit();
  }

  /**
   * False when something may happen to the book in this bar. Otherwise it only notes the equity. It is handed
   * columns and not their values, since each fraction passed to a function costs an allocation.
   */
  #passQuietly(frame: Frame, index: number, spreads: Float64Array, widestSpreads: Float64Array): boolean {
    const { bars } = frame;
    const end = frame.closeOf(index);
    const spread = at(spreads, index) * this.#point;
    const widest = at(widestSpreads, index) * this.#point;
    const quiet = this.#quiet;
    const low = at(bars.low, index);
    const high = at(bars.high, index);
    if (end > quiet.until || !quiet.holds(low, high, widest)) return false;
    const worst = quiet.worstEquity(low, high, spread);
    const { below, above } = this.#referee;
    if (worst <= quiet.stopOutEquity || worst <= below) return false;
    if (above !== NEVER && quiet.bestEquity(low, high, spread) >= above) return false;
    this.#equity.observe(end - 1, worst, quiet.equityAt(at(bars.close, index), spread));
    return true;
  }

  #move(frame: Frame, index: number): void {
    const { bars } = frame;
    const end = frame.closeOf(index);
    const high = at(bars.high, index);
    const low = at(bars.low, index);
    const close = at(bars.close, index);
    const spread = at(bars.spread, index) * this.#point;
    const { slippage } = this.#terms;
    const move = { time: at(bars.time, index), end, open: at(bars.open, index), high, low, close, spread, slippage };
    // A bar does not say what the price was at a time inside it, so a protection that is due there acts at its open.
    if (this.#referee.dueAt < end) {
      const { time, open } = move;
      applyMove(this.#book, this.contract, { ...move, end: time, high: open, low: open, close: open });
      this.#bookChanged();
      this.#protect(this.#quoteOf(open, spread, time), end - 1);
    }
    applyMove(this.#book, this.contract, move);
    this.#bookChanged();
    const equity = equityOf(this.#book);
    this.#equity.observe(end - 1, Math.min(equity, this.#quiet.worstEquity(low, high, spread)), equity);
    if (this.#referee.mustLook(equity)) this.#referee.look(Math.min(end, this.#referee.dayEnd - 1));
    if (this.#referee.dueAt <= end) this.#protect(this.#quoteOf(close, spread, end), end);
  }

  /** As on a replay, the rules that the app runs see the close of each of the finest bars. */
  #runPlans(frame: Frame, index: number): void {
    if (!this.#ruled) return;
    const { close, spread } = frame.bars;
    const quote = this.#quoteOf(at(close, index), at(spread, index) * this.#point, frame.closeOf(index));
    const moment = this.#momentOf(quote);
    const wishes = this.#plans.due(this.#book, moment);
    this.#ruled = !this.#plans.isIdle;
    if (wishes.length === 0) return;
    this.#markTo(quote);
    for (const change of wishes) this.#desk.place({ change }, moment);
    this.#afterOrders(quote);
  }

  #simulate(index: number): void {
    this.#markTo(this.quote());
    const fine = this.#fine;
    const first = this.#tape.firstFine?.[index] ?? -1;
    if (!fine || first < 0) {
      this.#move(this.#frame, index);
      this.#runPlans(this.#frame, index);
      return;
    }
    const { bars } = fine;
    const end = this.#frame.closeOf(index);
    for (let inner = first; inner < bars.time.length && at(bars.time, inner) < end; inner++) {
      if (!this.#passQuietly(fine, inner, bars.spread, bars.spread)) this.#move(fine, inner);
      this.#runPlans(fine, inner);
    }
  }

  #runBar(index: number): void {
    const { closingSpread, widestSpread } = this.#tape;
    if (this.#ruled || !this.#passQuietly(this.#frame, index, closingSpread, widestSpread)) this.#simulate(index);
  }

  #endDay(): void {
    this.#turnDay(this.time);
    this.#protect(this.quote(), this.time);
  }

  /** Runs the bar through the book, and leaves the clock at its close. It is kept short enough for V8 to inline. */
  advance(index: number): void {
    const start = at(this.#tape.bars.time, index);
    if (start >= this.#referee.dayEnd) this.#turnDay(start);
    this.#dayHadBars = true;
    if (this.#exposed) this.#runBar(index);
    this.#index = index;
    this.time = this.#frame.closeOf(index);
    if (this.time >= this.#referee.dayEnd) this.#endDay();
  }

  /** The look may find a breach, whose protection acts at once. */
  #judge(entry: Entry): Reason | undefined {
    const denial = this.#referee.judge(entry, this.time);
    if (denial) this.#protect(entry.quote, this.time);
    return denial;
  }

  #afterOrders(quote: Quote): void {
    this.#bookChanged();
    const equity = equityOf(this.#book);
    this.#equity.observe(quote.time - 1, equity, equity);
    if (this.#referee.mustLook(equity))
      this.#referee.look(Math.min(quote.time, Math.max(this.time, this.#referee.dayEnd - 1)));
    this.#protect(quote, quote.time);
  }

  /** Carries out an order at the present quote. It gives the cause where the order was skipped. */
  place(wish: Wish): Reason | undefined {
    const quote = this.quote();
    const moment = this.#momentOf(quote);
    this.#markTo(quote);
    // What fell due while nothing was held must not be done to this order.
    this.#protect(quote, this.time);
    const denial = this.#desk.place(wish, moment);
    if (denial) {
      const { code, message: example } = denial;
      const counted = this.#denials.get(code) ?? { code, count: 0, example };
      counted.count++;
      this.#denials.set(code, counted);
      return denial;
    }
    this.#afterOrders(quote);
  }

  /** Closes what is still open at the last price. */
  finish(): Outcome {
    const { closed } = this.#trades;
    const closedBefore = closed.length;
    for (const { ticket } of this.#book.positions) this.place({ change: { action: 'close', trade_id: ticket } });
    this.#trades.markLast(closed.length - closedBefore, 'end_of_test');
    // A last bar that closed at a day's end has begun another day, whose only content is these exits.
    this.#dayHadBars ||= closed.length > closedBefore;
    this.#turnDay(this.time);
    return {
      trades: closed,
      days: this.#equity.days,
      equity: this.#equity.curve(),
      ambiguousExits: this.#book.ambiguousExits,
      denials: [...this.#denials.values()],
      swept: this.#swept,
    };
  }
}
