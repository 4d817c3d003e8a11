import type { Account } from '../accounts';
import { SPREAD, type Ticket, total } from '../broker/book';
import type { Transmission } from '../broker/dealer';
import { toHundredths, toPoints } from '../broker/statement';
import type { Auditor, Scene } from '../scene';
import type { Permits } from './permits';

const USUAL_PART_PERCENT = 50;

/** All that the app closes for a plan's targets, or may yet, is no more than the share of those that the price has reached. */
export function targetsAudit({ records, fail, note }: Scene, account: Account, permits: Permits): Auditor {
  const { book } = account;
  /** For each leg, how many lines of the book the app could see when it was asked for. */
  const linesBefore = new Map<string, number>();
  const takings: { plan: string; sent: Transmission; volume: number }[] = [];

  function percentReached(plan: string, { symbol, side }: Ticket): number {
    const { targets = [], partial_exit_at_r, partial_exit_percent } = permits.get(plan)?.exit_rules ?? {};
    if (partial_exit_at_r) return partial_exit_percent ?? USUAL_PART_PERCENT;
    const { low, high } = account.bidsSince(symbol, records.askedAt(plan));
    const reached = targets.filter(({ price }) =>
      side === 'buy' ? high >= toPoints(price) : low + SPREAD <= toPoints(price),
    );
    return total(reached, ({ percent }) => percent);
  }

  /** What had been closed before a plan was set is no part of it. */
  function wholeOf(plan: string, ticket: Ticket): number {
    const earlier = book.lines.slice(0, linesBefore.get(plan) ?? 0);
    return ticket.entered - total(earlier, (line) => (line.kind === 'out' && line.ticket === ticket ? line.volume : 0));
  }

  account.watch({
    transmitted(sent) {
      const { instruction, tag } = sent;
      const leg = records.leg(tag);
      if (instruction.kind !== 'close' || leg.role !== 'target') return;
      const [plan, ticket] = [leg.group ?? '', book.find(instruction.ticket)];
      if (!ticket) return fail(`a target of no position: ${tag}`);
      const volume = toHundredths(instruction.volume);
      const earlier = takings.filter((taking) => taking.plan === plan);
      const taken = total(earlier, (taking) =>
        taking.sent.fate === 'on its way' ? taking.volume : taking.sent.filled,
      );
      const due = Math.floor((wholeOf(plan, ticket) * percentReached(plan, ticket)) / 100);
      if (taken + volume > due) fail(`a target is taken twice, or early: ${tag} makes ${taken + volume} of ${due}`);
      if (earlier.some((taking) => !taking.sent.heard)) note('a target after one whose reply was lost');
      else note(taken > 0 ? 'a second target' : 'a first target');
      takings.push({ plan, sent, volume });
    },
  });

  return {
    changed({ action, subject }) {
      if (action !== 'request.awaiting_approval' && action !== 'request.approved') return;
      for (const { tag } of records.request(subject).legs) {
        if (!linesBefore.has(tag)) linesBefore.set(tag, account.isInPlainSight() ? book.lines.length : 0);
      }
    },
  };
}
