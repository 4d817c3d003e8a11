import { MULTIPLIER } from '../accounts';
import { isHeld, type Ticket } from '../broker/book';
import { toHundredths } from '../broker/statement';
import type { Auditor, Scene } from '../scene';

/** Each partial close of a copy is rounded down to its step. */
const ROUNDING_STEPS = 3;

const sizeOf = (ticket: Ticket | undefined) => (ticket ? ticket.open + ticket.resting : 0);
const leadingTag = (tag: string | null) => tag?.replace(/-\d+$/, '-0') ?? '';
const isCopy = (tag: string | null) => tag !== null && !tag.endsWith('-0');

/** A copy is sized by its leader's fill, and does not outlive or outgrow it without the trader being told. */
export function copiesAudit({ market: { leader, follower }, records, consent, fail, note }: Scene): Auditor {
  const ratio = (MULTIPLIER * leader.terms.contractSize) / follower.terms.contractSize;
  const warned = new Set<Ticket>();
  const named = new Set<Ticket>();
  const carded = new Set<string>();

  const leaderOf = (tag: string | null) => leader.book.tickets.find((ticket) => ticket.tag === leadingTag(tag));
  const copies = () => follower.book.held().filter(({ tag }) => isCopy(tag));

  function hasStrayed(copy: Ticket): boolean {
    const due = sizeOf(leaderOf(copy.tag)) * ratio;
    return isHeld(copy) && (due === 0 || copy.open > due + ROUNDING_STEPS);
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

  const isTold = (copy: Ticket) =>
    (warned.has(copy) && (follower.isOffline() || carded.has(copy.id))) ||
    (named.has(copy) && (isInHand(copy) || hasGrownOutOfSight(copy)));

  follower.watch({
    handed(order, { tag }) {
      const led =
        order.kind === 'open' && isCopy(tag) && records.legStatus(leadingTag(tag)) === 'done' && leaderOf(tag);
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
        [tag ?? '', leadingTag(tag)].every((leg) => records.legStatus(leg) !== 'unknown');
      return copies()
        .filter(
          (copy) => !leader.isOffline() && (traderHasAnswered || isKnown(copy)) && hasStrayed(copy) && !isTold(copy),
        )
        .map(({ tag }) => `a copy has strayed from its leader unseen: ${tag}`);
    },
  };
}
