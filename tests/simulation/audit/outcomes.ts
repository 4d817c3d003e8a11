import type { SavedLeg, SavedRequest } from '../app/records';
import { isHeld, type Ticket, total } from '../broker/book';
import { toHundredths } from '../broker/statement';
import type { Auditor, Scene } from '../scene';
import { leadingTag } from './copies';

/** The book's side of a trade that only the app believes in. */
const NEVER_PLACED = { tag: null, open: 0, resting: 0, cancelled: 0 } as Ticket;

/** When the app says that an exit is done, or that a trade has ended, the true book agrees. */
export function outcomesAudit({ market, records, fail, note }: Scene): Auditor {
  /** For each exit of a whole trade, the copies that were on record when it was asked for. */
  const copiesAtStake = new Map<string, Ticket[]>();
  /** A copy that is booked between a plan's end and its saving was still on its way, and is left to the copies' audit. */
  let justOpened: string | null = null;

  function ticketOf(tradeId: string): Ticket {
    const { accountId, ticket } = records.trade(tradeId);
    return market.account(accountId).book.find(ticket) ?? NEVER_PLACED;
  }

  const isWhole = ({ leg: { instruction, prior } }: SavedLeg) =>
    instruction.kind === 'close' && instruction.volume === prior?.volume;

  function isMet(saved: SavedLeg): boolean {
    const { instruction, accountId } = saved.leg;
    const sendings = market.account(accountId).transmissions.filter(({ tag }) => tag === saved.tag);
    if (instruction.kind === 'open' || instruction.kind === 'modify') return true;
    const ticket = ticketOf(saved.tradeId as string);
    if (instruction.kind === 'cancel') return ticket.resting === 0 && (ticket.cancelled > 0 || ticket.open === 0);
    if (ticket.open === 0) return true;
    // With its reply lost and no deals to go by, the app has only the trader's word and a smaller position.
    const isBlind = sendings.some(({ heard }) => !heard) && market.account(accountId).isLagging();
    const closed = total(sendings, ({ filled }) => filled);
    return (
      !isWhole(saved) && closed > 0 && closed + (isBlind ? ticket.takenAway : 0) >= toHundredths(instruction.volume)
    );
  }

  function copiesEndedBy({ legs }: SavedRequest): Ticket[] {
    const ended = legs.filter((saved) => isWhole(saved) && saved.leg.accountId === market.leader.id);
    // An addition that is still partly resting outlives the position, and its copy stays with it.
    const orders = ended.flatMap(({ tradeId }) => {
      const position = ticketOf(tradeId as string);
      return market.leader.book.ordersIn(position).filter((order) => order === position || order.resting === 0);
    });
    const seen = market.leader.isInPlainSight() ? orders : ended.map(({ tradeId }) => ticketOf(tradeId as string));
    return records
      .trades()
      .filter(({ accountId, status, requestId }) => accountId === market.follower.id && status === 'open' && requestId)
      .filter(({ id }) => id !== justOpened || legs.some(({ tradeId }) => tradeId === id))
      .map(({ id }) => ticketOf(id))
      .filter((copy) =>
        seen.some(
          ({ tag }) => tag !== null && records.legStatus(tag) === 'done' && tag === leadingTag(records, copy.tag),
        ),
      );
  }

  function checkDone({ id, action, legs }: SavedRequest): void {
    if (action === 'close') note('an exit that is done');
    if (action === 'open' && legs.every(({ leg }) => leg.instruction.kind !== 'open'))
      note('an order that only reduces');
    for (const saved of legs) if (!isMet(saved)) fail(`done, but the broker still holds it: ${saved.tag}`);
    const flattened = action === 'flatten' ? legs.map(({ tradeId }) => ticketOf(tradeId as string)) : [];
    if (flattened.some(isHeld)) fail(`done, but a flatten has left something: ${id}`);
    if (copiesAtStake.get(id)?.some(({ open }) => open > 0)) fail(`done, but its copy is open: ${id}`);
  }

  return {
    changed({ action, subject }) {
      if (action === 'request.awaiting_approval') copiesAtStake.set(subject, copiesEndedBy(records.request(subject)));
      justOpened = action === 'trade.open' ? subject : null;
      if (action === 'request.done') checkDone(records.request(subject));
      if (action === 'trade.closed' && ticketOf(subject).open > 0) fail(`called closed, but open: ${subject}`);
      if (action === 'trade.cancelled' && isHeld(ticketOf(subject))) fail(`called cancelled, but held: ${subject}`);
    },
  };
}
