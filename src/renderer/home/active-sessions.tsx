import { Router } from 'wouter';
import { isActiveState } from '#shared/session-states';
import { SessionRow } from '../agents/sessions/session-row';
import { useOperation } from '../kit/api/client';
import { Panel } from '../kit/components/layout';

/** Who is trading on the account now. Shows nothing while nobody is. */
export function ActiveSessions({ accountId }: { accountId: string }) {
  const sessions = useOperation('list_sessions', { account_id: accountId, limit: 200 }).data?.sessions ?? [];
  const active = sessions.filter(({ state }) => isActiveState(state));
  if (active.length === 0) return null;
  return (
    <Panel flush title="Active sessions">
      <Router base="/sessions">
        <ul className="rows">
          {active.map((session) => (
            <SessionRow key={session.id} session={session} />
          ))}
        </ul>
      </Router>
    </Panel>
  );
}
