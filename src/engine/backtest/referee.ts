import type { Reason } from '#shared/denials';
import type { Limits } from '#shared/limits';
import type { EpochMs } from '#shared/units';
import { type Book, equityOf } from '../fills/book';
import type { Deal } from '../holdings';
import type { Contract } from '../market';
import { checkBlackout, type NewsEvent, type NewsSource } from '../risk/blackout';
import type { Entry } from '../risk/entry';
import { createRiskKeeper, type Look, type RiskKeeper } from '../risk/keeper';
import type { Agreed } from '../risk/occasions';
import { exposureOf } from '../risk/snapshot';
import { pastNews } from './past-news';
import { Protector } from './protector';

export interface Rules {
  /** The account's and the global limits. The first set says when a day starts. */
  limits: Limits[];
  /** The calendar's events in the period, oldest first. */
  news?: NewsEvent[];
  /** The protections that the trader confirmed. */
  agreed?: Agreed;
}

/** The live risk rules, watching a simulated book. They run at entries, at a new day, and when equity meets a line. */
export class Referee {
  dayStart: EpochMs = Number.NaN;
  dayEnd: EpochMs = Number.NaN;
  /** The equities at which to look again. */
  below = Number.NaN;
  above = Number.NaN;
  readonly protector: Protector | null;
  readonly #limits: Limits[];
  readonly #news: NewsSource;
  readonly #keeper: RiskKeeper;
  readonly #contract: Contract;
  readonly #book: Book;

  constructor({ limits, news = [], agreed }: Rules, contract: Contract, book: Book, time: EpochMs) {
    this.#limits = limits;
    this.#news = pastNews(news);
    this.protector = agreed ? new Protector(agreed, this.#news, contract, time) : null;
    this.#keeper = createRiskKeeper(limits);
    this.#contract = contract;
    this.#book = book;
    this.look(time);
  }

  mustLook(equity: number): boolean {
    return equity <= this.below || equity >= this.above;
  }

  /** The book's positions must be marked to `time`. */
  look(time: EpochMs): Look {
    const contract = this.#contract;
    const { balance, positions, orders } = this.#book;
    const exposures = [...positions, ...orders].map((held) => exposureOf(contract, held, time));
    const look = this.#keeper.look({
      time,
      currency: contract.currency,
      balance,
      equity: equityOf(this.#book),
      exposures,
    });
    this.dayStart = look.snapshot.dayStart;
    this.dayEnd = look.snapshot.dayEnd;
    const guarded = this.protector?.follow(look.snapshot) ?? look;
    this.below = Math.max(look.below, guarded.below);
    this.above = Math.min(look.above, guarded.above);
    return look;
  }

  book(deal: Deal): void {
    this.#keeper.book(deal);
  }

  /** Of several reasons, the one that the order path would give first. */
  judge(entry: Entry, time: EpochMs): Reason | undefined {
    const look = this.look(time);
    const [objection] = this.#keeper.check(look, entry);
    if (look.breaches.length > 0) return objection;
    return checkBlackout(this.#limits, this.#news, this.#contract, time)[0] ?? this.protector?.bar(time) ?? objection;
  }
}
