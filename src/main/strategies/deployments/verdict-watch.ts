import { SYSTEM } from '#shared/actor';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Sessions } from '../../trading/sessions/sessions';
import type { Deployment } from '../code/tables';
import type { DeploymentStore } from './store';

interface Needs extends Uses<'db' | 'changes'> {
  inbox: Inbox;
  sessions: Sessions;
  deployments: DeploymentStore;
  /** Why its verdict would keep it from going live today. */
  objectionTo(deployment: Deployment): string | null;
}

/** Tells the trader when later tests turn against a live deployment, once for each time that they do. Gives its stop. */
export function watchVerdicts({ db, changes, inbox, sessions, deployments, objectionTo }: Needs): () => void {
  const toldOf = storedValuesByKey(db, false);

  function review(deployment: Deployment): void {
    const [objection, told] = [objectionTo(deployment), toldOf(`deployment-doubted:${deployment.id}`)];
    if (told.get() === (objection !== null)) return;
    changes.commit(() => {
      told.set(objection !== null);
      if (objection === null) return;
      changes.record(SYSTEM, 'deployment.verdict_worsened', deployment.id);
      inbox.post({
        category: 'risk',
        severity: 'warning',
        title: `${sessions.get(deployment.sessionId).name} would no longer qualify to go live`,
        body: `${objection} Nothing was stopped. You can stop it under Deployments.`,
      });
    });
  }

  return changes.on('backtest.', ({ action }) => {
    if (action !== 'backtest.started') deployments.active().forEach(review);
  });
}
