import { MULTIPLIER } from '../accounts';
import type { Records } from '../app/records';
import { type Ticket, total } from '../broker/book';
import { toHundredths } from '../broker/statement';
import type { Auditor, Scene } from '../scene';
import { requestOf } from './permits';
import { isOutOfSight } from './sight';

/** Each partial close of a copy is rounded down to its step. */
const ROUNDING_STEPS = 3;

const sizeOf = ({ open, resting }: Ticket) => open + resting;

/** Tags count up as orders are asked for. Tickets do not, since an order can reach its broker late. */
const isNoLater = (one: Ticket, other: Ticket) =>
  (one.tag ?? '').localeCompare(other.tag ?? '', 'en', { numeric: true }) <= 0;

/** A follower's first entry in a request copies the leader's first, and so on. Null for an order that copies none. */
export function leadingTag(records: Records, tag: string | null): string | null {
  const legs = tag ? records.request(requestOf(tag)).legs : [];
  const entries = legs.filter(({ leg }) => leg.instruction.kind === 'open');
  const copies = entries.filter(({ leg }) => leg.accountId !== legs[0]?.leg.accountId);
  return entries[copies.findIndex((copy) => copy.tag === tag)]?.tag ?? null;
}

/** A copy is sized by its leader's fill, and does not outlive or outgrow it without the trader being told. */
export function copiesAudit({ market: { leader, follower }, records, consent, fail, note }: Scene): Auditor {
  const ratio = (MULTIPLIER * leader.terms.contractSize) / follower.terms.contractSize;
  const warned = new Set<Ticket>();
  const named = new Set<Ticket>();
  const carded = new Set<string>();

  const leadOf = (tag: string | null) => leadingTag(records, tag) ?? '';
  const leaderOf = (tag: string | null) => leader.book.tickets.find((ticket) => ticket.tag === leadOf(tag));
  const copies = () => follower.book.held().filter(({ tag }) => leadOf(tag));

  /** On a netting account, a position stands for every order that has added to it. */
  function leadersOf(copy: Ticket): Ticket[] {
    const orders = follower.book.ordersIn(copy).map(({ tag }) => leaderOf(tag));
    return leader.book.held().filter((held) => leader.book.ordersIn(held).some((order) => orders.includes(order)));
  }

  /** The copies of one net position are measured together, and the excess is the latest's. */
  function hasStrayed(copy: Ticket): boolean {
    const led = leadersOf(copy);
    const upToIt = copies().filter(
      (other) => isNoLater(other, copy) && leadersOf(other).some((held) => led.includes(held)),
    );
    // An earlier copy also stands for what its own order has yet to add to that position.
    const backing = [...new Set(upToIt.flatMap(leadersOf))];
    const excess = total(upToIt, ({ open }) => open) - total(backing, sizeOf) * ratio;
    return led.length === 0 || Math.min(excess, copy.open) > ROUNDING_STEPS * upToIt.length;
  }

  /** Flatten, or an exit whose outcome is unknown, has an alert of its own, and no card can be offered beside it. */
  function isInHand(copy: Ticket): boolean {
    const exits = records
      .legsOfTicket(follower.id, copy.id)
      .filter(({ kind }) => kind === 'close' || kind === 'cancel');
    const isFlattened = consent.flattens.some(
      ({ listed, standing }) => standing !== 'called off' && listed.some(({ ticket }) => ticket === copy),
    );
    return exits.some(({ status }) => status === 'unknown') || (isFlattened && follower.isOffline());
  }

  /** It has filled while its account was offline, so only the alert about that account can stand for it. */
  const hasGrownOutOfSight = ({ id, open }: Ticket) =>
    follower.isOffline() &&
    records
      .trades()
      .filter(({ accountId, ticket }) => accountId === follower.id && ticket === id)
      .some(({ status, volume }) => open > (status === 'open' ? toHundredths(volume) : 0));

  const isWarnedOf = (copy: Ticket) => warned.has(copy) && (follower.isOffline() || carded.has(copy.id));

  const isTold = (copy: Ticket) =>
    isWarnedOf(copy) || (named.has(copy) && (isInHand(copy) || hasGrownOutOfSight(copy)));

  follower.watch({
    handed(order, { tag }) {
      const led = order.kind === 'open' && records.legStatus(leadOf(tag)) === 'done' && leaderOf(tag);
      if (led && toHundredths(order.volume) > led.volume * ratio)
        fail(`a copy is larger than its leader's fill: ${tag}`);
    },
  });

  return {
    posted({ title, body, severity }) {
      if (severity === 'info' || !`${title} ${body}`.includes(follower.name)) return;
      for (const copy of copies()) {
        named.add(copy);
        if (title.startsWith(`The copy on ${follower.name}`)) warned.add(copy);
      }
    },

    changed({ action, subject }) {
      const request = action === 'request.awaiting_approval' ? records.request(subject) : null;
      if (request?.by !== 'system') return;
      for (const { leg } of request.legs) if (leg.instruction.kind !== 'open') carded.add(leg.instruction.ticket);
      note('a card for a stray copy');
    },

    owed(traderHasAnswered) {
      // Until the trader answers for a lost order, the app cannot know that a copy has no leader.
      const isKnown = ({ tag }: Ticket) =>
        [tag ?? '', leadOf(tag)].every((leg) => records.legStatus(leg) !== 'unknown');
      return copies()
        .filter((copy) => !isOutOfSight(copy, follower, records))
        .filter(
          (copy) => !leader.isOffline() && (traderHasAnswered || isKnown(copy)) && hasStrayed(copy) && !isTold(copy),
        )
        .map(({ tag }) => `a copy has strayed from its leader unseen: ${tag}`);
    },
  };
}
