import type { ExitPlan } from '#shared/exit-rules';
import type { EpochMs, Lots } from '#shared/units';
import type { PlannedEntry } from '../drafting/plan';
import type { ChangeWish } from '../drafting/wish';
import type { Book } from '../fills/book';
import type { Moment } from '../fills/instructions';
import { type Deal, type Holding, holdingsOf } from '../holdings';
import { dutiesOf, wishOfDuty } from '../plans/duties';

interface Running {
  rules: ExitPlan;
  oneR: number | null;
  entered: Lots;
  since: EpochMs;
}

/** The simulator holds groups, targets and cancel prices. These are the rules that the app would run. */
const needsRunning = ({ targets: _, ...others }: ExitPlan) => Object.keys(others).length > 0;

/** The exit rules of a backtest's trades, and how far each has got. */
export class PlanRecord {
  readonly #running = new Map<string, Running>();

  get isIdle(): boolean {
    return this.#running.size === 0;
  }

  expect(ticket: string, { rules }: Pick<PlannedEntry, 'rules'>): void {
    if (rules && needsRunning(rules)) this.#running.set(ticket, { rules, oneR: null, entered: 0, since: 0 });
    else this.#running.delete(ticket);
  }

  /** New rules for a trade. A position's start from what it holds now. */
  replace(held: Holding, rules: ExitPlan, oneR: number | null, time: EpochMs): void {
    this.expect(held.ticket, { rules });
    const running = this.#running.get(held.ticket);
    if (running) Object.assign(running, { oneR, entered: held.volume, since: time });
  }

  /** An order's rules start at its fill, and on a netting account become the whole position's. */
  filled({ ticket, order, time }: Deal, entered: Lots, oneR: number | null): void {
    if (this.isIdle || ticket === null) return;
    const rules = this.#running.get(order ?? ticket)?.rules;
    this.#running.delete(order ?? ticket);
    this.#running.delete(ticket);
    if (rules) this.#running.set(ticket, { rules, oneR, entered, since: time });
  }

  due(book: Book, moment: Moment): ChangeWish[] {
    return [...this.#running].flatMap(([ticket, { rules, ...started }]) => {
      const { position, order } = holdingsOf(book, ticket);
      const held = position ?? order;
      if (!held) {
        this.#running.delete(ticket);
        return [];
      }
      const standing = { side: held.side, entry: held.price, stop: held.stopLoss, volume: position?.volume ?? 0 };
      const progress = { ...started, ...standing, taken: 0, resting: !position, alternativeFilled: false };
      const duties = dutiesOf({ rules, targetsAtBroker: true }, progress, moment.time, moment);
      return duties.map((duty) => wishOfDuty(duty, ticket));
    });
  }
}
