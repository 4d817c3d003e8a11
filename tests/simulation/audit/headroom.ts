import type { Account } from '../accounts';
import { sign, type Ticket, total } from '../broker/book';
import { toHundredths, toPoints } from '../broker/statement';
import type { Scene } from '../scene';

/** The app rounds each holding's figures to a cent, as the book does, but not always the same way. */
const ROUNDING_CENTS = 5;

/** The equity that is left when every stop has been hit, with commission. */
export function worstEquity({ book }: Account): number {
  function worstResult(ticket: Ticket): number {
    const { stop, open, resting, price, side } = ticket;
    if (stop === null) return Number.NEGATIVE_INFINITY;
    const ofOpen = Math.min(book.floating(ticket), book.profitAt(ticket, stop)) - book.fee(open);
    return ofOpen + Math.min(0, book.worth((stop - price) * sign(side), resting) - 2 * book.fee(resting));
  }
  return book.money.balance + total(book.held(), worstResult);
}

/** Changes with everything that the app could know only from the broker's lists. */
const surprisesOf = ({ book, transmissions }: Account) =>
  String([
    book.lines.filter(({ reason }) => reason !== 'order').length,
    book.tickets.filter(({ tag, stop }) => tag === null || stop === null).length,
    transmissions.filter(({ late, fate }) => late && fate === 'executed').length,
  ]);

/** An entry that is filled at the worst price that it allows still fits what is left of the day's limit. */
export function auditHeadroom({ fail, note }: Scene, account: Account): void {
  const { book, floor } = account;
  let surprisesSeen = surprisesOf(account);
  account.watch({
    shown() {
      if (!account.isLagging()) surprisesSeen = surprisesOf(account);
    },
    handed(order, { tag, worstPrice }) {
      if (order.kind !== 'open' || surprisesOf(account) !== surprisesSeen) return;
      const price = order.price ?? worstPrice;
      if (price === null || order.stopLoss === null) return fail(`an entry with no bound on its loss: ${tag}`);
      const volume = toHundredths(order.volume);
      const lossAt = (fill: number) =>
        book.worth(Math.abs(fill - toPoints(order.stopLoss ?? 0)), volume) + 2 * book.fee(volume);
      const left = worstEquity(account) - floor - lossAt(toPoints(price));
      if (left < -ROUNDING_CENTS) fail(`an entry passes the daily limit by ${-left} cents: ${tag}`);
      if (order.price === null && left < book.worth(1, volume)) note('slippage bounded by the headroom');
      if (account.netting && book.held().some(({ symbol }) => symbol === order.symbol))
        fail(`an entry would net: ${tag}`);
    },
  });
}
