import type { Reason } from '../../shared/denials';
import type { Limits } from '../../shared/limits';
import type { EpochMs } from '../../shared/units';
import { type Book, equityOf } from '../fills/book';
import type { Deal } from '../holdings';
import type { Contract } from '../market';
import type { Entry } from '../risk/entry';
import { createRiskKeeper, type Look, type RiskKeeper } from '../risk/keeper';
import { exposureOf } from '../risk/snapshot';

/** The live risk rules, watching a simulated book. They run at entries, at a new day, and when equity meets a line. */
export class Referee {
  dayStart: EpochMs = Number.NaN;
  dayEnd: EpochMs = Number.NaN;
  #below = Number.NaN;
  #above = Number.NaN;
  readonly #keeper: RiskKeeper;
  readonly #contract: Contract;
  readonly #book: Book;

  constructor(limits: readonly Limits[], contract: Contract, book: Book, time: EpochMs) {
    this.#keeper = createRiskKeeper(limits);
    this.#contract = contract;
    this.#book = book;
    this.look(time);
  }

  mustLook(equity: number): boolean {
    return equity <= this.#below || equity >= this.#above;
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
    this.#below = look.below;
    this.#above = look.above;
    return look;
  }

  book(deal: Deal): void {
    this.#keeper.book(deal);
  }

  judge(entry: Entry, time: EpochMs): Reason | undefined {
    return this.#keeper.check(this.look(time), entry)[0];
  }
}
