import PQueue from 'p-queue';
import { SYSTEM } from '#shared/actor';
import { AppError, hasCode, messageOf } from '#shared/errors';
import type { SessionState } from '#shared/session-states';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Session } from '../../trading/sessions/tables';
import type { Deployment } from '../code/tables';
import { createRunner, type Runner, type RunnerNeeds } from './runner';
import type { DeploymentStore } from './store';

/** In the app's own pauses a strategy still manages its trades, and the order path denies its entries. */
const WORKING: readonly SessionState[] = ['running', 'risk-paused', 'time-paused', 'offline'];

interface Needs extends RunnerNeeds, Uses<'changes' | 'log' | 'background'> {
  deployments: DeploymentStore;
  inbox: Inbox;
}

export type Supervisor = ReturnType<typeof superviseDeployments>;

/** Keeps a runner for each working session of a strategy, and ends the session of one that fails. */
export function superviseDeployments(needs: Needs) {
  const { changes, log, venues, sessions, deployments, inbox } = needs;
  const working = new Map<string, { runner: Runner; turns: PQueue }>();
  const winding = new Set<PQueue>();

  function fail({ id, name }: Session, why: string): void {
    changes.commit(() => {
      sessions.move(SYSTEM, id, 'fail', why);
      const body = 'Its open trades keep their stops and exit rules, and the strategy no longer manages them.';
      inbox.post({ category: 'system', severity: 'warning', title: `${name} has stopped`, body, quoted: why });
    });
  }

  async function pollOrFail(runner: Runner): Promise<void> {
    const { sessionId } = runner.deployment;
    try {
      await runner.poll();
    } catch (err) {
      const offline = hasCode(err, 'unavailable');
      if (offline || working.get(sessionId)?.runner !== runner) return;
      if (!(err instanceof AppError)) log.error({ err, session: sessionId }, 'A deployment failed');
      await runner.keepLastWords();
      if (working.get(sessionId)?.runner === runner) fail(sessions.get(sessionId), messageOf(err));
    }
  }

  /** Resolves when the deployment has dealt with the market as it is now. */
  async function poll(sessionId: string): Promise<void> {
    const { runner, turns } = working.get(sessionId) ?? {};
    if (!runner || !turns) return;
    if (turns.size === 0) void turns.add(() => pollOrFail(runner));
    await turns.onIdle();
  }

  /** A session can be edited, copied and started again, and none of those may get around `deploy_strategy`. */
  function faultOf(session: Session, deployment: Deployment | undefined): string | null {
    if (!deployment) return 'A copy of a strategy’s session has no strategy. Call deploy_strategy.';
    const symbols = [deployment.symbol, ...deployment.otherSymbols];
    const lacksOne = deployment.otherSymbols.some((symbol) => !session.otherSymbols.includes(symbol));
    if (session.mode !== deployment.mode || session.symbol !== deployment.symbol || lacksOne) {
      return `It was deployed ${deployment.mode} on ${symbols.join(', ')}. Call deploy_strategy for another mode or symbol.`;
    }
    const isSecond = !working.has(session.id) && deployments.twinsOf(deployment).length > 1;
    return isSecond ? 'The same strategy is already deployed there.' : null;
  }

  function release(sessionId: string): void {
    const { runner, turns } = working.get(sessionId) ?? {};
    if (!runner || !turns) return;
    working.delete(sessionId);
    runner.stop();
    winding.add(turns);
    void turns.onIdle().then(() => winding.delete(turns));
  }

  function align(sessionId: string): void {
    const session = sessions.get(sessionId);
    if (session.kind !== 'strategy' || !WORKING.includes(session.state)) {
      release(sessionId);
      return;
    }
    const deployment = deployments.ofSession(sessionId);
    const fault = faultOf(session, deployment);
    if (fault) fail(session, fault);
    else if (deployment && !working.has(sessionId)) {
      working.set(sessionId, { runner: createRunner(needs, deployment), turns: new PQueue({ concurrency: 1 }) });
      void poll(sessionId);
    }
  }

  const stopListening = changes.on('session.', ({ subjectId }) => align(subjectId));
  const stopFollowing = venues.onTick(async (accountId) => {
    const mine = [...working].filter(([, { runner }]) => runner.deployment.accountId === accountId);
    // A replay waits for each in turn, so that it is repeatable. A live feed waits for no strategy.
    const waits = mine.length > 0 && venues.get(accountId).feed.kind() === 'replay';
    for (const [sessionId] of mine) {
      const polled = poll(sessionId);
      if (waits) await polled;
    }
  });

  for (const { sessionId } of deployments.active()) {
    if (needs.background)
      sessions.move(SYSTEM, sessionId, 'pause', 'The app started in the background. Start it again.');
    else align(sessionId);
  }

  return {
    poll,
    isBusy: (): boolean => working.size > 0,
    async close(): Promise<void> {
      stopListening();
      stopFollowing();
      for (const sessionId of [...working.keys()]) release(sessionId);
      await Promise.all([...winding].map((turns) => turns.onIdle()));
    },
  };
}
