import type { Account } from '../accounts';
import { isHeld, total } from '../broker/book';
import { toLots, toPrice } from '../broker/statement';
import type { Auditor, Scene } from '../scene';
import { requestOf } from './permits';

/** In the end the ledger equals the book, and each order is on record as what it came to. */
export function ledgerAudit({ market, records }: Scene): Auditor {
  function differences({ id, name, book }: Account): string[] {
    const trades = records.trades().filter(({ accountId }) => accountId === id);
    const recorded = trades
      .filter(({ status }) => status === 'open' || status === 'pending')
      .map(({ ticket, status, volume, stopLoss }) => [ticket, status, volume, stopLoss]);
    const held = book
      .held()
      .map(({ id, open, resting, stop }) => [
        id,
        open ? 'open' : 'pending',
        toLots(open || resting),
        stop && toPrice(stop),
      ]);
    const tagOf = (ticket: string) => book.find(ticket)?.tag;
    // An order that is placed and cancelled between two reads leaves nothing that the app could find.
    const entries = book.tickets.flatMap((ticket) => ((ticket.filled > 0 || isHeld(ticket)) && ticket.tag) || []);
    const checks = {
      'holdings differ': String(recorded.sort()) === String(held.sort()),
      'money differs': total(trades, ({ net }) => net) === book.money.balance - book.terms.deposit,
      'a trade is put down to the wrong request': trades.every(({ ticket, requestId }) => {
        const tag = tagOf(ticket);
        return requestId === (tag ? requestOf(tag) : null);
      }),
      'a fill is not recorded as done': entries.every((tag) => records.legStatus(tag) === 'done'),
    };
    return Object.entries(checks).flatMap(([problem, holds]) => (holds ? [] : `ledger of ${name}: ${problem}`));
  }

  const stuck = () =>
    ['approved', 'sending', 'unknown'].flatMap((status) =>
      records.requestsIn(status).map((id) => `stuck as ${status}: ${id}`),
    );

  return {
    owed: (traderHasAnswered) => (traderHasAnswered ? [...market.accounts.flatMap(differences), ...stuck()] : []),
  };
}
