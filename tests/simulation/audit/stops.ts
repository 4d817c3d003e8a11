import type { Account } from '../accounts';
import { sign, type Ticket } from '../broker/book';
import { toPoints } from '../broker/statement';
import type { Auditor, Scene } from '../scene';

/** A stop that was removed by hand is put back. Where the price has passed it, a critical alert stands instead. */
export function stopsAudit({ market }: Scene): Auditor {
  const alerts: string[] = [];

  function isBeyondRepair({ book, transmissions }: Account, ticket: Ticket): boolean {
    const orders = book.ordersIn(ticket);
    const stops = transmissions.flatMap(({ instruction: order, tag, fate }) => {
      const setsIt =
        order.kind === 'open'
          ? orders.some((own) => own.tag === tag)
          : order.kind === 'modify' && order.ticket === ticket.id;
      return setsIt && fate === 'executed' && 'stopLoss' in order ? (order.stopLoss ?? []) : [];
    });
    return (
      (book.priceToClose(ticket) - toPoints(stops.at(-1) as number)) * sign(ticket.side) <= 0 &&
      alerts.some((title) => title.startsWith(`A protection failed: ${ticket.symbol} ${ticket.side}`))
    );
  }

  const unprotectedOn = (account: Account) =>
    account.book.tickets
      .filter(
        (ticket) => ticket.tag !== null && ticket.open > 0 && ticket.stop === null && !isBeyondRepair(account, ticket),
      )
      .map(({ tag }) => `a position of ours has no stop: ${tag}`);

  return {
    posted({ title, severity }) {
      if (severity === 'critical') alerts.push(title);
    },
    owed: (traderHasAnswered) => (traderHasAnswered ? market.accounts.flatMap(unprotectedOn) : []),
  };
}
