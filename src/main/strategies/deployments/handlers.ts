import { resolveParams } from '#engine/strategy/definition';
import { basketOf } from '#shared/baskets';
import type { Handlers } from '#shared/catalogue';
import type { DeploymentView } from '#shared/catalogue/strategies';
import { AppError } from '#shared/errors';
import { toIso, toIsoOrNull } from '#shared/units';
import { tradeSourceOf } from '../../markets/accounts/venues';
import { lastingSymbol } from '../../markets/brokers/symbols';
import { pageOf } from '../../platform/db/paging';
import { storedValue } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { KillSwitch } from '../../trading/risk/halt';
import type { Strategies } from '../code/strategies';
import type { Deployment } from '../code/tables';
import { DEFAULT_THRESHOLDS, type Evidence, type Judgement, judgeForLive } from './live-gate';
import { tradesOf } from './orders';
import { type RecordNeeds, recordOf } from './record';
import type { DeploymentStore, Placement } from './store';
import type { Supervisor } from './supervisor';

/** Each has a process of its own. */
const MAX_ACTIVE = 30;

interface Needs extends RecordNeeds, Uses<'db' | 'changes'> {
  killSwitch: KillSwitch;
  strategies: Strategies;
  deployments: DeploymentStore;
  supervisor: Supervisor;
  /** The completed single backtests of a placement, newest first. */
  evidenceFor(placement: Placement): Evidence[];
}

type Names =
  | 'deploy_strategy'
  | 'list_deployments'
  | 'get_deployment'
  | 'stop_deployment'
  | 'get_live_thresholds'
  | 'set_live_thresholds';

export function deploymentHandlers(needs: Needs) {
  const { changes, venues, sessions, trading, strategies, deployments, supervisor, courses } = needs;
  const thresholds = storedValue(needs.db, 'live-thresholds', DEFAULT_THRESHOLDS);

  function viewOf(deployment: Deployment): DeploymentView {
    const { id, sessionId, revision, params, symbol, timeframe } = deployment;
    const { name, state, stateReason } = sessions.get(sessionId);
    const venue = venues.get(deployment.accountId, deployment.mode, sessionId);
    const { feed, lastBar } = courses.of(deployment);
    return {
      id,
      session_id: sessionId,
      name,
      state,
      state_reason: stateReason,
      strategy_id: deployment.strategyId,
      ...{ revision, params, symbol, timeframe },
      other_symbols: deployment.otherSymbols,
      ...tradeSourceOf(venue),
      feed,
      backtest_id: deployment.backtestId,
      last_bar_closed_at: toIsoOrNull(lastBar),
      open_trades: tradesOf(trading, venue, sessionId).length,
      created_at: toIso(deployment.createdAt),
    };
  }

  function refuseIfBlocked(): void {
    if (needs.killSwitch.current()) {
      throw new AppError(
        'conflict',
        'Trading is halted, so nothing can be deployed. Only the trader can lift the halt.',
      );
    }
    if (deployments.active().length < MAX_ACTIVE) return;
    throw new AppError('conflict', `${MAX_ACTIVE} strategies are deployed. Call stop_deployment on one first.`);
  }

  const judge = (placement: Placement): Judgement =>
    placement.mode === 'live'
      ? judgeForLive(placement, needs.evidenceFor(placement), thresholds.get(), venues.get(placement.accountId).money)
      : { backtestId: null, objection: null, failed: [] };

  // To start one that has ended is to go live anew, whatever let it through before.
  sessions.guardStart(({ id, state }) => {
    const deployment = state === 'paused' ? undefined : deployments.ofSession(id);
    const faults = deployment ? judge(deployment).failed.map(({ message }) => message) : [];
    if (faults.length === 0) return;
    throw new AppError('conflict', `It no longer qualifies to go live. ${faults.join(' ')}`, {
      plain: 'It no longer qualifies to go live. Deploy the strategy again to see why.',
    });
  });

  const handlers: Handlers<Names> = {
    async deploy_strategy({ mode, timeframe, ...input }, { actor }) {
      const strategy = strategies.pinned(input.strategy_id, input.revision);
      const venue = venues.get(input.account_id, mode);
      const { manifest } = await strategies.build(strategy);
      const [symbol, ...otherSymbols] = await basketOf(
        [input.symbol, ...(input.other_symbols ?? [])],
        manifest.symbols ?? [],
        (wanted) => lastingSymbol(venue.feed, wanted),
        String,
      );
      const params = resolveParams(manifest, input.params);
      const { id: strategyId, revision } = strategy;
      const placement = {
        strategyId,
        revision,
        params,
        accountId: venue.account.id,
        mode,
        symbol,
        otherSymbols,
        timeframe,
      };

      // Nothing is awaited from here to the insert, so two calls at once still make one deployment.
      const [twin] = deployments.twinsOf(placement);
      if (twin) return { status: 'already_deployed', deployment: viewOf(twin), failed_conditions: [] };
      refuseIfBlocked();
      const { backtestId, failed } = judge(placement);
      if (failed.length > 0) return { status: 'refused', deployment: null, failed_conditions: failed };
      const deployment = deployments.create(actor, strategy.name, placement, backtestId);
      await supervisor.poll(deployment.sessionId);
      return { status: 'deployed', deployment: viewOf(deployment), failed_conditions: [] };
    },

    list_deployments(input) {
      // A mistyped id must not read as a strategy that is deployed nowhere.
      if (input.strategy_id) strategies.at(input.strategy_id);
      return pageOf('deployments', deployments.page(input), input, viewOf);
    },

    async get_deployment({ deployment_id, limit }) {
      const deployment = deployments.get(deployment_id);
      const record = await recordOf(needs, deployment, limit);
      return { deployment: viewOf(deployment), ...record };
    },

    stop_deployment({ deployment_id }, { actor }) {
      const stopped = deployments.get(deployment_id);
      sessions.move(actor, stopped.sessionId, 'stop');
      const deployment = viewOf(stopped);
      const left = `${deployment.open_trades} of its trades stay open. Close them with execute_trade_action.`;
      return { deployment, notes: deployment.open_trades > 0 ? [left] : [] };
    },

    get_live_thresholds: () => thresholds.get(),

    set_live_thresholds: (chosen, { actor }) =>
      changes.commit(() => {
        thresholds.set(chosen);
        changes.record(actor, 'deployment.thresholds_set', 'live', chosen);
        return chosen;
      }),
  };

  return {
    handlers,
    activeDeployments: (): DeploymentView[] => deployments.active().map(viewOf),
    objectionTo: (deployment: Deployment): string | null => judge(deployment).objection,
  };
}
