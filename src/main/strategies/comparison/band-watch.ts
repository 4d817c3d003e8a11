import { LRUCache } from 'lru-cache';
import { netOf } from '#engine/holdings';
import {
  bandOf,
  type Expectation,
  expectationOf,
  NO_STAKES,
  positionIn,
  type Stakes,
  withResult,
} from '#engine/statistics/band';
import { SYSTEM } from '#shared/actor';
import { formatMoney } from '#shared/money';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Trade } from '../../trading/orders/ledger/tables';
import type { Trading } from '../../trading/orders/orders';
import type { Sessions } from '../../trading/sessions/sessions';
import type { BacktestStore } from '../backtests/store';
import type { Deployment } from '../code/tables';
import type { Signals } from '../deployments/signals';
import type { DeploymentStore } from '../deployments/store';

interface Needs extends Uses<'db' | 'changes'> {
  inbox: Inbox;
  sessions: Sessions;
  trading: Trading;
  signals: Signals;
  store: BacktestStore;
  deployments: DeploymentStore;
}

export const resultOfTrade = (trade: Trade) => ({ net: netOf(trade), risk: trade.risk });

export type BandWatch = ReturnType<typeof watchBands>;

/** Tells the trader when a deployment's running result leaves the band of its backtest, once for each time that it does. */
export function watchBands({ db, changes, inbox, sessions, trading, signals, store, deployments }: Needs) {
  const toldOf = storedValuesByKey<string>(db, 'inside');
  const expectations = new LRUCache<string, { expectation: Expectation | null }>({ max: 100 });
  const running = new LRUCache<string, { stakes: Stakes; counted: Set<string> }>({ max: 100 });

  /** The backtest that qualified it, or else the latest of the same settings that paid costs. */
  function referenceOf(deployment: Deployment) {
    const evidence = store.evidenceFor(deployment);
    const found =
      evidence.find(({ id }) => id === deployment.backtestId) ?? evidence.find(({ settings }) => settings.costs);
    if (!found) return null;
    const known = expectations.get(found.id) ?? { expectation: expectationOf(store.readList(found.id, 'trades')) };
    expectations.set(found.id, known);
    return { id: found.id, settings: found.settings, ...known };
  }

  function stakesWith(deployment: Deployment, latest: Trade): Stakes {
    const known = running.get(deployment.id);
    const tally = known ?? { stakes: NO_STAKES, counted: new Set<string>() };
    for (const trade of known ? [latest] : signals.closedTrades(deployment)) {
      if (!tally.counted.has(trade.id)) tally.stakes = withResult(tally.stakes, resultOfTrade(trade));
      tally.counted.add(trade.id);
    }
    running.set(deployment.id, tally);
    return tally.stakes;
  }

  function judge(deployment: Deployment, trade: Trade): void {
    const stakes = stakesWith(deployment, trade);
    const expectation = referenceOf(deployment)?.expectation;
    const position = expectation ? positionIn(expectation, stakes) : 'too_early';
    const told = toldOf(`deployment-band:${deployment.id}`);
    if (!expectation || position === 'too_early' || position === told.get()) return;
    const { low, high } = bandOf(expectation, stakes);
    const money = (amount: number) => formatMoney(amount, trade.currency);
    changes.commit(() => {
      told.set(position);
      if (position === 'inside') return;
      changes.record(SYSTEM, 'deployment.left_band', deployment.id, { position });
      inbox.post({
        category: 'risk',
        severity: position === 'below' ? 'warning' : 'info',
        title: `${sessions.get(deployment.sessionId).name} is ${position} its backtest’s band`,
        body:
          `Its ${stakes.trades} ${deployment.mode} trades have made ${money(stakes.net)}, where its backtest allows for ` +
          `${money(low)} to ${money(high)}. Nothing was stopped. Open it under Deployments to see why it differs.`,
      });
    });
  }

  const close = changes.on('trade.closed', ({ subjectId }) => {
    const trade = trading.trades.get(subjectId);
    const deployment = trade.sessionId === null ? undefined : deployments.ofSession(trade.sessionId);
    if (deployment?.accountId === trade.accountId) judge(deployment, trade);
  });

  return { referenceOf, close };
}
