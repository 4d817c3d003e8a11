import type { Handlers } from '../../../shared/catalogue';
import type { Follower } from '../../../shared/catalogue/mandates';
import { AppError } from '../../../shared/errors';
import type { Venues } from '../../accounts/venues';
import { storedValuesByKey } from '../../db/stored-value';
import type { Uses } from '../../events/foundation';
import type { Sessions } from '../../sessions/sessions';

/** The accounts that copy each session. They carry no authority: every copy is a leg on the card. */
export function createFollowers({
  db,
  changes,
  sessions,
  venues,
}: Uses<'db' | 'changes'> & { sessions: Sessions; venues: Venues }) {
  const stored = storedValuesByKey<Follower[]>(db, []);
  const followersOf = (sessionId: string): Follower[] =>
    stored(`followers:${sessionId}`)
      .get()
      .filter(({ account_id }) => venues.all().some(({ account }) => account.id === account_id));

  const handlers: Handlers<'get_followers' | 'set_followers'> = {
    get_followers: ({ session_id }) => ({ followers: followersOf(sessions.get(session_id).id) }),

    set_followers({ session_id, followers }, { actor }) {
      const accountIds = [
        sessions.getUnarchived(session_id).accountId,
        ...followers.map(({ account_id }) => venues.get(account_id).account.id),
      ];
      if (new Set(accountIds).size < accountIds.length) {
        throw new AppError('invalid_input', 'An account can follow a session once, and cannot follow its own.');
      }
      changes.commit(() => {
        stored(`followers:${session_id}`).set(followers);
        changes.record(actor, 'followers.updated', session_id, { followers });
      });
      return { followers };
    },
  };
  return { followersOf, handlers };
}
