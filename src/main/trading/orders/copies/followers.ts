import { like } from 'drizzle-orm';
import type { Handlers } from '#shared/catalogue';
import type { Follower } from '#shared/catalogue/mandates';
import { AppError } from '#shared/errors';
import type { Accounts } from '../../../markets/accounts/accounts';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import { storedValuesByKey } from '../../../platform/db/stored-value';
import { storedValues } from '../../../platform/db/tables';
import type { Uses } from '../../../platform/events/foundation';
import type { Sessions } from '../../sessions/sessions';
import { checkSameMarket } from './same-market';

const PREFIX = 'followers:';

interface Needs extends Uses<'db' | 'changes'> {
  accounts: Accounts;
  sessions: Sessions;
  venues: Venues;
}

/** The accounts that copy each session. They carry no authority: every copy is a leg on the card. */
export function createFollowers({ db, changes, accounts, sessions, venues }: Needs) {
  const stored = storedValuesByKey<Follower[]>(db, []);
  const followersOf = (sessionId: string): Follower[] => stored(PREFIX + sessionId).get();

  /** A login keeps its account's id for ever, so one that is connected again must not find itself a follower. */
  function forgetDeleted(): void {
    const lists = db
      .select()
      .from(storedValues)
      .where(like(storedValues.key, `${PREFIX}%`))
      .all();
    for (const { key } of lists) {
      const followers = stored(key).get();
      const kept = followers.filter(({ account_id }) => accounts.get(account_id).archivedAt === null);
      if (kept.length < followers.length) stored(key).set(kept);
    }
  }
  forgetDeleted();
  changes.on('account.archived', forgetDeleted);

  async function checkNames(led: Venue, { account_id, symbols }: Follower): Promise<void> {
    for (const [ours, theirs] of Object.entries(symbols))
      await checkSameMarket({ venue: led, symbol: ours }, { venue: venues.get(account_id), symbol: theirs });
  }

  const handlers: Handlers<'get_followers' | 'set_followers'> = {
    get_followers: ({ session_id }) => ({ followers: followersOf(sessions.get(session_id).id) }),

    async set_followers({ session_id, followers }, { actor }) {
      const led = venues.get(sessions.getUnarchived(session_id).accountId);
      await Promise.all(followers.map((follower) => checkNames(led, follower)));
      const accountIds = [led.account.id, ...followers.map(({ account_id }) => accounts.getActive(account_id).id)];
      if (new Set(accountIds).size < accountIds.length) {
        throw new AppError('invalid_input', 'An account can follow a session once, and cannot follow its own.');
      }
      changes.commit(() => {
        stored(PREFIX + session_id).set(followers);
        changes.record(actor, 'followers.updated', session_id, { followers });
      });
      return { followers };
    },
  };
  return { followersOf, handlers };
}
