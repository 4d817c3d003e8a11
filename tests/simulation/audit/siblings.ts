import type { Account } from '../accounts';
import type { Ticket } from '../broker/book';
import type { Auditor, Scene } from '../scene';
import type { Permits } from './permits';
import { isOutOfSight } from './sight';

/** How long an account may be out of reach before the trader is told that its orders are not being watched. */
const OFFLINE = { ms: 60_000, ticks: 2 };
/** A fill into a net position may show only in the history, which the app reads this often while nothing else changes. */
const HISTORY_READ_MS = 5000;

/** The orders that were signed as alternatives to this one. */
export function siblingsOf(ticket: Ticket, { book }: Account, permits: Permits): Ticket[] {
  const groupOf = ({ tag }: Ticket) => permits.get(tag ?? '')?.group;
  const group = groupOf(ticket);
  return group ? book.tickets.filter((other) => other !== ticket && groupOf(other) === group) : [];
}

/** Once one alternative has filled, the others are cancelled, or an alert stands. A second fill has an alert too. */
export function siblingsAudit({ records, now, fail, note }: Scene, account: Account, permits: Permits): Auditor {
  const { book, name } = account;
  const alerted = new Set<Ticket>();
  const doubled = new Set<Ticket>();
  let offline: { since: number; ticks: number } | null = null;
  let laggedAt = Number.NEGATIVE_INFINITY;

  const isBeaten = (ticket: Ticket) => siblingsOf(ticket, account, permits).some(({ filled }) => filled > 0);
  const working = () => book.tickets.filter((ticket) => ticket.resting > 0 && isBeaten(ticket));

  /** An order whose outcome is unknown has a question of its own in the inbox, until it is settled. */
  const isInQuestion = (ticket: Ticket) =>
    [ticket, ...siblingsOf(ticket, account, permits)].some(({ tag }) => records.legStatus(tag ?? '') === 'unknown');
  const unannounced = () =>
    working().filter(
      (ticket) => !alerted.has(ticket) && !isInQuestion(ticket) && !isOutOfSight(ticket, account, records),
    );
  const silence = ({ tag }: Ticket) => `a sibling is left working with no alert: ${tag}`;

  return {
    posted({ title, severity }) {
      if (severity === 'info') return;
      const named = book.tickets.filter(({ symbol, side }) => title.includes(`${symbol} ${side}`));
      if (title.startsWith('More than one alternative filled')) {
        for (const ticket of named.filter(({ filled }) => filled > 0)) doubled.add(ticket);
        note('two alternatives that both filled');
      }
      const isFailure = title.startsWith('A protection failed') && severity === 'critical';
      const isStall = title.startsWith(`${name}: the`) && title.endsWith('are not running');
      for (const ticket of named) {
        if (isStall || (isFailure && ticket.resting > 0 && isBeaten(ticket))) alerted.add(ticket);
      }
    },

    changed({ action, subject }) {
      const trade = action === 'trade.cancelled' ? records.trade(subject) : null;
      const ticket = trade?.accountId === account.id && book.find(trade.ticket);
      if (ticket && isBeaten(ticket))
        note(alerted.has(ticket) ? 'a sibling cancelled after an alert' : 'a sibling cancelled');
    },

    ticking() {
      if (account.netting && account.isLagging()) laggedAt = now();
      const due = account.isInPlainSight() && now() - laggedAt >= HISTORY_READ_MS ? working() : [];
      return () => {
        const left = unannounced();
        const lasting = offline ?? { since: now(), ticks: 0 };
        offline = account.isOffline() ? { ...lasting, ticks: lasting.ticks + 1 } : null;
        const isLongGone = offline && offline.ticks > OFFLINE.ticks && now() - offline.since > 2 * OFFLINE.ms;
        for (const ticket of left) {
          if (isLongGone || (account.isInPlainSight() && due.includes(ticket))) fail(silence(ticket));
        }
      };
    },

    owed(traderHasAnswered) {
      if (!traderHasAnswered) return unannounced().map(silence);
      const untold = book.tickets.filter((ticket) => ticket.filled > 0 && isBeaten(ticket) && !doubled.has(ticket));
      return [
        ...working().map(({ tag }) => `a sibling is left working for good: ${tag}`),
        ...untold.map(({ tag }) => `two alternatives filled with no alert: ${tag}`),
      ];
    },
  };
}
