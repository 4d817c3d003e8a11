import { AppError } from '#shared/errors';
import { challengeHandlers } from '../../strategies/backtests/challenge-handlers';
import { backtestHandlers } from '../../strategies/backtests/handlers';
import { createLauncher } from '../../strategies/backtests/launcher';
import { runHandlers } from '../../strategies/backtests/run-handlers';
import { sessionRuns } from '../../strategies/backtests/session/handlers';
import { createRunRecord } from '../../strategies/backtests/session/record';
import { createBacktestStore } from '../../strategies/backtests/store';
import { strategyRuns } from '../../strategies/backtests/strategy-runs';
import { createCompiler } from '../../strategies/code/compiler/compiler';
import { strategyHandlers } from '../../strategies/code/handlers';
import { createChildren } from '../../strategies/code/sandbox/children';
import { createStrategies } from '../../strategies/code/strategies';
import { deploymentHandlers } from '../../strategies/deployments/handlers';
import { createDeploymentStore } from '../../strategies/deployments/store';
import { superviseDeployments } from '../../strategies/deployments/supervisor';
import type { WithAutopilot } from './autopilot';

export type WithStrategies = ReturnType<typeof composeStrategies>;

export function composeStrategies(parts: WithAutopilot) {
  const children = createChildren(parts.installDir);
  const compiler = createCompiler({ ...parts, children });
  const strategies = createStrategies({ ...parts, compiler });
  const store = createBacktestStore(parts);
  const deployments = createDeploymentStore(parts);
  const own = {
    ...parts,
    children,
    compiler,
    strategies,
    store,
    deployments,
    launcher: createLauncher({ ...parts, store }),
  };
  // A queue of their own, so that runs that wait for a model hold up no strategy's backtest.
  const ofSessions = sessionRuns({ ...own, launcher: createLauncher(own), record: createRunRecord(parts) });
  const supervisor = superviseDeployments(own);
  const { handlers, activeDeployments } = deploymentHandlers({ ...own, supervisor, evidenceFor: store.evidenceFor });

  strategies.guardTrash(({ id, name }) => {
    if (!deployments.active().some(({ strategyId }) => strategyId === id)) return;
    throw new AppError('conflict', `"${name}" is deployed. Call stop_deployment first.`);
  });
  // A deployment never leaves its revision, so an edit of the strategy does not lapse its mandate.
  parts.mandates.pinWith('strategy', (session) => {
    const deployment = deployments.ofSession(session.id);
    return deployment ? { [deployment.id]: deployment.revision } : {};
  });
  parts.neededWhile(supervisor.isBusy);
  parts.onClose(async () => {
    const settled = Promise.all([supervisor.close(), parts.jobs.close()]);
    compiler.close();
    children.close();
    await settled;
  });

  return {
    ...parts,
    activeDeployments,
    backtests: store,
    handlers: {
      ...parts.handlers,
      ...handlers,
      ...strategyHandlers(own),
      ...runHandlers(strategyRuns(own), ofSessions),
      ...ofSessions.handlers,
      ...backtestHandlers(own),
      ...challengeHandlers(own),
    },
  };
}
