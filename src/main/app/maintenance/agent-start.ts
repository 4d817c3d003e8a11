import type { Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';

interface Needs extends Uses<'changes' | 'background' | 'hasOpenBusiness'> {
  platform: NodeJS.Platform;
  venues: Venues;
  inbox: Inbox;
}

/**
 * On Windows an agent can hold its MCP server in a job, which ends everything that the server started, however it was
 * started. The app cannot leave the job or see it, so it says so once, when real money first depends on it.
 */
export function warnIfAgentMayEndApp({ platform, background, changes, venues, inbox, hasOpenBusiness }: Needs): void {
  if (platform !== 'win32' || !background) return;
  const listeners = ['trade.', 'request.'].map((subject) => changes.on(subject, check));
  check();

  function check(): void {
    if (!venues.all().some(({ account, money }) => money === 'real' && hasOpenBusiness({ accountId: account.id })))
      return;
    for (const stop of listeners) stop();
    inbox.post({
      category: 'system',
      severity: 'warning',
      title: 'Closing your agent may close Countersign',
      body:
        'An agent started Countersign, and on Windows some agents, such as Codex, end all that they started. Your ' +
        'limits and protections would then stop, though stops and targets stay at the broker. Open Countersign ' +
        'again as soon as you close the agent, and next time open it before the agent.',
    });
  }
}
