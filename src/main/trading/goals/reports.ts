import type { Venue } from '../../accounts/venues';
import type { NewMessage } from '../../messages/inbox';
import { tradeName } from '../ledger/news';
import type { Trade } from '../ledger/tables';
import type { Goal } from './goal';

const MOST_NAMED = 5;

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const sentences = (...parts: (string | false)[]) => parts.filter(Boolean).join(' ');
const isFlatten = ({ grant }: Goal) => grant.kind === 'decision';
const placeOf = ({ account, mode }: Venue) => (mode === 'virtual' ? `${account.name} (virtual)` : account.name);

function named(trades: readonly Trade[]): string {
  const names = trades.map((trade) => `${tradeName(trade)}${trade.status === 'pending' ? ' (pending)' : ''}`);
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.slice(0, MOST_NAMED).join(', ') + more;
}

export interface Ending {
  closed: number;
  cancelled: number;
  /** What the venue holds now that the goal did not cover. */
  others: Trade[];
}

export function metReport(goal: Goal, { closed, cancelled, others }: Ending): NewMessage {
  return {
    category: 'risk',
    severity: 'warning',
    title: `${isFlatten(goal) ? 'Flatten is done' : 'A protection acted'} on ${placeOf(goal.venue)}`,
    body: sentences(
      goal.why,
      `${counted(closed, 'position')} closed, ${counted(cancelled, 'pending order')} cancelled.`,
      others.length > 0 && `It did not cover what is still open: ${named(others)}.`,
    ),
  };
}

export const unmetReport = (goal: Goal, left: Trade[], cause: string): NewMessage => ({
  category: 'risk',
  severity: 'critical',
  title: `${isFlatten(goal) ? 'Flatten is not finished' : 'A protection failed'} on ${placeOf(goal.venue)}`,
  body: sentences(goal.why, `Still open: ${named(left)}.`, cause, 'The app keeps trying; check the terminal now.'),
});

export const givenUpReport = (venue: Venue, left: Trade[], why: string): NewMessage => ({
  category: 'risk',
  severity: 'critical',
  title: `The app has stopped trying to end ${counted(left.length, 'trade')} on ${placeOf(venue)}`,
  body: `${why} Still open: ${named(left)}.`,
});
