import { type Check, failed, passed } from '#shared/checks';
import { formatMinute } from '#shared/format';
import type { Post } from './posts';
import type { GuardStatus } from './reports';

function running(status: GuardStatus | null, howToAttach: string): Check {
  if (status?.isAlive)
    return passed('Running', status.isActing ? 'It is closing or cancelling now.' : 'It reports each second.');
  const detail = status
    ? `It last reported at ${formatMinute(status.seenAt)} UTC.`
    : 'It is on no chart of this login.';
  return failed('Running', detail, howToAttach);
}

function allowed({ obstacle }: GuardStatus): Check {
  const name = 'Allowed to trade';
  return obstacle ? failed(name, ...obstacle) : passed(name, 'The terminal and the broker both allow it.');
}

export const OUTDATED_FIX =
  'It gets them within seconds while the account is online. Until then it acts on what it was last given, unless you switch it off.';

const outdated = () => failed('Up to date', 'It has not confirmed your present limits and protections.', OUTDATED_FIX);

/** The guard's terms were written before the trader's latest change. */
export const isOutdated = (post: Post, revision: string): boolean =>
  post.state() === 'on' && (post.writtenRevision() ?? revision) !== revision;

function briefed({ termsId, isActing }: GuardStatus, post: Post, revision: string): Check {
  const holds = post.writtenRevision() === revision && (isActing || post.issued()?.ids.includes(termsId));
  return holds ? passed('Up to date', 'It holds your present limits and protections.') : outdated();
}

/** What only a running guard can tell is left out while none runs. */
export function checksOf(post: Post, status: GuardStatus | null, revision: string, howToAttach: string): Check[] {
  if (!status?.isAlive) return [running(status, howToAttach), ...(isOutdated(post, revision) ? [outdated()] : [])];
  return [
    running(status, howToAttach),
    allowed(status),
    ...(post.state() === 'on' ? [briefed(status, post, revision)] : []),
  ];
}
