import { startApprovalToasts } from '../../trading/toasts/approval-toasts';
import { trader } from '../api/callers';
import { createDispatch } from '../api/dispatch';
import { composeAutopilot } from './autopilot';
import { composeBrokers } from './brokers';
import { composeCopilot } from './copilot';
import { composeCore, type Lifetime } from './core';
import { composeHistory } from './history';
import { composeJobs } from './jobs';
import { composeLibrary } from './library';
import { composeLimits } from './limits';
import { composeMarket } from './market';
import { composeObservation } from './observation';
import { composeOrientation } from './orientation';
import { composeResearch } from './research';
import { composeReview } from './review';
import { composeRisk } from './risk';
import { composeSessions } from './sessions';
import { composeStrategies } from './strategies';
import type { Surroundings } from './surroundings';
import { composeSystem } from './system';
import { composeTerminals } from './terminals';
import { composeTrading } from './trading';
import { composeWeb } from './web';

export type App = Awaited<ReturnType<typeof createApp>>;

/**
 * The composition root. Each stage of this folder makes a few features from the parts below it, and adds
 * their handlers. A feature declares the few parts that it needs, and the compiler shows it no others.
 */
export async function createApp(outside: Surroundings) {
  const closers: (() => unknown)[] = [];
  const duties: (() => boolean)[] = [];
  const lifetime: Lifetime = {
    onClose: (close) => void closers.push(close),
    neededWhile: (isBusy) => void duties.push(isBusy),
    hasOpenBusiness: (filter) => trading.hasOpenBusiness(filter),
  };

  const markets = composeMarket(composeHistory(composeBrokers(composeJobs(composeCore({ ...outside, ...lifetime })))));
  const orderPath = composeTrading(composeWeb(composeSessions(composeLimits(composeLibrary(markets)))));
  const { trading, venues, changes } = orderPath;
  const drivers = composeStrategies(composeAutopilot(composeObservation(composeRisk(orderPath))));
  const reviewed = composeResearch(composeReview(drivers));
  const parts = composeTerminals(composeOrientation(reviewed));
  const handlers = { ...reviewed.handlers, ...parts.handlers, ...composeCopilot(reviewed), ...composeSystem(reviewed) };
  const dispatch = createDispatch(handlers, parts.log);

  lifetime.onClose(
    startApprovalToasts({
      ...parts,
      requests: trading.requests,
      decide: (request_id, decision) =>
        void dispatch(trader('toast'), 'decide_trade_request', { request_id, decision }),
      showCard(requestId) {
        outside.raiseUi();
        changes.signal({ type: 'show_request', requestId });
      },
    }),
  );

  const hasRealExposure = () =>
    venues.all().some(({ account, money }) => money === 'real' && trading.hasOpenBusiness({ accountId: account.id }));

  /** Null when the app cannot tell. */
  function attempt(question: () => boolean): boolean | null {
    try {
      return question();
    } catch (err) {
      parts.log.error({ err }, 'The app could not tell whether it may quit');
      return null;
    }
  }

  lifetime.neededWhile(hasRealExposure);
  void trading.catchUp();

  return {
    dispatch,
    changes,
    clients: parts.clients,
    hasRealExposure: () => attempt(hasRealExposure),
    /** Whether the app has work to do even with nobody connected. In doubt it has. */
    isNeeded: (): boolean => duties.some((isBusy) => attempt(isBusy) !== false),
    async close(): Promise<void> {
      for (const close of closers.splice(0).reverse()) {
        try {
          await close();
        } catch (err) {
          parts.log.error({ err }, 'A part of the app failed to close');
        }
      }
    },
  };
}
