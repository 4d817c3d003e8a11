import { SYSTEM } from '#shared/actor';
import type { Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Sessions } from './sessions';
import type { Session } from './tables';

/** Every kind of session goes offline with its account, and comes back with it. */
export function followConnections(needs: Uses<'changes'> & { sessions: Sessions; venues: Venues }): void {
  const { changes, sessions, venues } = needs;

  function follow({ id, accountId }: Session): void {
    const reason = venues.get(accountId).offlineReason();
    sessions.move(SYSTEM, id, reason === null ? 'reconnect' : 'disconnect', reason);
  }

  for (const action of ['account.offline', 'account.online']) {
    changes.on(action, ({ subjectId }) => {
      for (const session of sessions.active()) if (session.accountId === subjectId) follow(session);
    });
  }
  changes.on('session.running', ({ subjectId }) => follow(sessions.get(subjectId)));
  for (const session of sessions.active()) if (session.state === 'offline') follow(session);
}
