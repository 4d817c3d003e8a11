import { AppError } from '#shared/errors';
import { only } from '#shared/records';
import type { UpToAgents } from '../agents/compose';
import { challengeEstimates } from './backtests/challenge-handlers';
import { createEvidence } from './backtests/evidence/evidence';
import { backtestHandlers } from './backtests/handlers';
import { createLauncher } from './backtests/launcher';
import { runHandlers } from './backtests/run-handlers';
import { sessionRuns } from './backtests/session/handlers';
import { createRunRecord } from './backtests/session/record';
import { createBacktestStore } from './backtests/store';
import { strategyRuns } from './backtests/strategy-runs';
import { createCompiler } from './code/compiler/compiler';
import { strategyHandlers } from './code/handlers';
import { createChildren } from './code/sandbox/children';
import { createStrategies } from './code/strategies';
import { watchBands } from './comparison/band-watch';
import { comparisonHandlers } from './comparison/compare';
import { createOwnExits } from './comparison/own-exits';
import { createReruns } from './comparison/rerun';
import { createCourses } from './deployments/course';
import { deploymentHandlers } from './deployments/handlers';
import { keepToTheirRuns } from './deployments/runs';
import { createSignals } from './deployments/signals';
import { createDeploymentStore } from './deployments/store';
import { superviseDeployments } from './deployments/supervisor';
import { watchVerdicts } from './deployments/verdict-watch';
import { composeScripts } from './platform-scripts/compose';

export type UpToStrategies = UpToAgents & { strategies: ReturnType<typeof composeStrategies> };

export const needsOfStrategies = ({ host, platform, markets, library, trading, agents }: UpToAgents) => ({
  ...platform.base,
  ...only(host, 'installDir', 'env', 'background'),
  ...only(platform, 'settings', 'inbox', 'jobs', 'ai', 'providers'),
  ...only(markets, 'accounts', 'venues', 'terminals', 'history', 'importedTerms', 'calendar', 'ninjaTrader'),
  ...only(library, 'library'),
  ...only(trading, 'sessions', 'trading', 'mandates', 'limits', 'agreements', 'killSwitch'),
  ...only(agents, 'briefs', 'context', 'observeMarket'),
});

export function composeStrategies(needs: ReturnType<typeof needsOfStrategies>) {
  const children = createChildren(needs.installDir);
  const compiler = createCompiler({ ...needs, children });
  const strategies = createStrategies({ ...needs, compiler });
  const store = createBacktestStore(needs);
  const signals = createSignals(needs);
  const courses = createCourses({ ...needs, signals });
  const deployments = createDeploymentStore({ ...needs, courses });
  const evidence = createEvidence({ ...needs, store, strategies });
  evidence.catchUp();
  const launcher = createLauncher({ ...needs, store, evidence });
  const parts = { ...needs, children, compiler, strategies, store, evidence, deployments, signals, courses, launcher };
  // A queue of their own, so that runs that wait for a model hold up no strategy's backtest.
  const ofSessions = sessionRuns({ ...parts, launcher: createLauncher(parts), record: createRunRecord(needs) });
  const stopKeepingToRuns = keepToTheirRuns(parts);
  const comparing = { ...parts, bands: watchBands(parts), rerun: createReruns(parts) };
  const supervisor = superviseDeployments(parts);
  const { handlers, activeDeployments, objectionTo } = deploymentHandlers({
    ...parts,
    supervisor,
    evidenceFor: evidence.forGate,
  });
  const stopWatchingVerdicts = watchVerdicts({ ...parts, objectionTo });
  const scripts = composeScripts({ ...needs, backtests: store });

  strategies.guardTrash(({ id, name }) => {
    if (!deployments.active().some(({ strategyId }) => strategyId === id)) return;
    throw new AppError('conflict', `"${name}" is deployed. Call stop_deployment first.`);
  });
  // A deployment never leaves its revision, so an edit of the strategy does not lapse its mandate.
  needs.mandates.pinWith('strategy', (session) => {
    const deployment = deployments.ofSession(session.id);
    return deployment ? { [deployment.id]: deployment.revision } : {};
  });
  needs.neededWhile(supervisor.isBusy);
  needs.onClose(async () => {
    stopKeepingToRuns();
    stopWatchingVerdicts();
    comparing.bands.close();
    const settled = Promise.all([supervisor.close(), needs.jobs.close()]);
    compiler.close();
    children.close();
    await settled;
  });

  return {
    activeDeployments,
    challenges: challengeEstimates(parts),
    ownExits: createOwnExits(comparing),
    ninjaScriptObstacles: scripts.ninjaScriptObstacles,
    handlers: {
      ...handlers,
      ...comparisonHandlers(comparing),
      ...strategyHandlers(parts),
      ...runHandlers(strategyRuns(parts), ofSessions),
      ...ofSessions.handlers,
      ...backtestHandlers(parts),
      ...evidence.handlers,
      ...scripts.handlers,
    },
  };
}
