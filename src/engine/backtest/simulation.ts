import type { Reason } from '../../shared/denials';
import type { Limits } from '../../shared/limits';
import type { EpochMs, Money } from '../../shared/units';
import { at } from '../bars';
import { type Book, equityOf, mark, newBook } from '../fills/book';
import { execute, type Moment } from '../fills/instructions';
import { applyMove } from '../fills/moves';
import type { Holding } from '../holdings';
import { type Contract, exitPrice, pointOf, type Quote } from '../market';
import type { Curve } from '../statistics/curves';
import { snapPrice } from '../steps';
import type { Command } from '../strategy/commands';
import { Frame } from '../strategy/frame';
import type { Desk } from '../strategy/trade';
import { type Day, EquityRecord } from './equity-record';
import { draft } from './orders';
import { QuietRange } from './quiet-range';
import { Referee } from './referee';
import type { Tape } from './tape';
import { type TestedTrade, TradeRecord } from './trade-record';

export interface Terms {
  contract: Contract;
  balance: Money;
  /** As a price distance. */
  slippage: number;
  /** The account's and the global limits. The first set says when a day starts. */
  limits: Limits[];
}

/** How often orders were skipped for one cause, with the first such message. */
export interface Denial {
  code: string;
  count: number;
  example: string;
}

export interface Outcome {
  trades: TestedTrade[];
  days: Day[];
  equity: Curve;
  ambiguousExits: number;
  denials: Denial[];
}

/**
 * An account on a tape: the fill simulator and the risk rules, a bar at a time. Whoever decides, a strategy or a
 * model, calls `advance` for each bar and then `place` for each order, which fills at that bar's close.
 */
export class Simulation implements Desk {
  readonly contract: Contract;
  time: EpochMs = Number.NaN;
  version = 0;
  #index: number;
  #exposed = false;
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
  readonly #denials = new Map<string, Denial>();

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
    this.#quiet = new QuietRange(contract);
    this.#referee = new Referee(terms.limits, contract, this.#book, this.time);
    this.#equity = new EquityRecord(this.time, balance);
    this.#trades = new TradeRecord(contract);
    this.#quiet.fit(this.#book);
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

  quote(): Quote {
    const bid = at(this.#tape.bars.close, this.#index);
    const spread = at(this.#tape.closingSpread, this.#index) * this.#point;
    return { bid, ask: snapPrice(bid + spread, this.contract), time: this.time };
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
      this.#referee.book(deal);
    }
    book.deals = [];
    this.version++;
    this.#exposed = book.positions.length > 0 || book.orders.length > 0;
    this.#quiet.fit(book);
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
    if (worst <= quiet.stopOutEquity) return false;
    const equity = quiet.equityAt(at(bars.close, index), spread);
    if (this.#referee.mustLook(equity)) return false;
    this.#equity.observe(end - 1, worst, equity);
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
    applyMove(this.#book, this.contract, move);
    this.#bookChanged();
    const equity = equityOf(this.#book);
    this.#equity.observe(end - 1, Math.min(equity, this.#quiet.worstEquity(low, high, spread)), equity);
    if (this.#referee.mustLook(equity)) this.#referee.look(Math.min(end, this.#referee.dayEnd - 1));
  }

  #simulate(index: number): void {
    this.#markTo(this.quote());
    const fine = this.#fine;
    const first = this.#tape.firstFine?.[index] ?? -1;
    if (!fine || first < 0) {
      this.#move(this.#frame, index);
      return;
    }
    const { bars } = fine;
    const end = this.#frame.closeOf(index);
    for (let inner = first; inner < bars.time.length && at(bars.time, inner) < end; inner++) {
      if (!this.#passQuietly(fine, inner, bars.spread, bars.spread)) this.#move(fine, inner);
    }
  }

  /** Runs the bar through the book, and leaves the clock at its close. */
  advance(index: number): void {
    const { bars, closingSpread, widestSpread } = this.#tape;
    const end = this.#frame.closeOf(index);
    if (at(bars.time, index) >= this.#referee.dayEnd) this.#turnDay(at(bars.time, index));
    this.#dayHadBars = true;
    if (this.#exposed && !this.#passQuietly(this.#frame, index, closingSpread, widestSpread)) this.#simulate(index);
    this.#index = index;
    this.time = end;
    if (end >= this.#referee.dayEnd) this.#turnDay(end);
  }

  #skip(code: string, example: string): Pick<Reason, 'message'> {
    const denial = this.#denials.get(code) ?? { code, count: 0, example };
    denial.count++;
    this.#denials.set(code, denial);
    return { message: example };
  }

  /** Carries out an order at the present quote. It gives the cause where the order was skipped. */
  place(command: Command): Pick<Reason, 'message'> | null {
    const book = this.#book;
    const quote = this.quote();
    const moment: Moment = {
      contract: this.contract,
      quote,
      time: this.time,
      tag: null,
      slippage: this.#terms.slippage,
    };
    this.#markTo(quote);
    const drafted = draft(book, command, moment);
    if ('denial' in drafted) return this.#skip(drafted.denial.code, drafted.denial.message);
    const { instruction, entry } = drafted;
    const breach = entry && this.#referee.judge(entry, this.time);
    if (breach) return this.#skip(breach.code, breach.message);
    const result = execute(book, instruction, moment);
    if (result.outcome === 'refused') return this.#skip('broker_refused', result.message);

    if (command.kind === 'open') this.#trades.expect(result.ticket, command);
    else if (command.kind === 'cancel') this.#trades.forget(result.ticket);
    else if (instruction.kind === 'modify' && instruction.price !== null && instruction.stopLoss !== null) {
      this.#trades.revise(result.ticket, instruction.stopLoss, instruction.takeProfit);
    }
    this.#bookChanged();
    const equity = equityOf(book);
    this.#equity.observe(this.time - 1, equity, equity);
    return null;
  }

  /** Closes what is still open at the last price. */
  finish(): Outcome {
    const { closed } = this.#trades;
    const closedBefore = closed.length;
    for (const { ticket } of this.#book.positions) this.place({ kind: 'close', ticket, lots: null });
    for (const trade of closed.slice(closedBefore)) trade.reason = 'end_of_test';
    // A last bar that closed at a day's end has begun another day, whose only content is these exits.
    this.#dayHadBars ||= closed.length > closedBefore;
    this.#turnDay(this.time);
    return {
      trades: closed,
      days: this.#equity.days,
      equity: this.#equity.curve(),
      ambiguousExits: this.#book.ambiguousExits,
      denials: [...this.#denials.values()],
    };
  }
}
