import type { TestedTrade } from '#engine/backtest/trade-record';
import { SHADOW_LIFE_MS, type ShadowResult } from '#engine/statistics/shadow';
import { covers } from '#shared/futures/names';
import { roundMoney } from '#shared/money';
import { isActiveState } from '#shared/session-states';
import { TIMEFRAME_MS } from '#shared/timeframes';
import type { EpochMs } from '#shared/units';
import type { Venues } from '../../markets/accounts/venues';
import { showsPricesOf } from '../../markets/brokers/broker';
import { ownEntries } from '../../trading/orders/requests/leg';
import type { TradeRequest } from '../../trading/orders/requests/tables';
import type { Sessions } from '../../trading/sessions/sessions';
import type { Deployment } from '../code/tables';
import type { Courses } from '../deployments/course';
import { originOf } from '../deployments/signals';
import type { DeploymentStore } from '../deployments/store';
import { placedAt } from './pairing';
import type { Reruns } from './rerun';

/** Each is a run of the strategy. The rest wait for the next reading. */
const MAX_FRESH_STARTS = 200;

interface Needs {
  venues: Venues;
  sessions: Sessions;
  deployments: DeploymentStore;
  courses: Courses;
  rerun: Reruns;
}

/** `open` has not ended yet. `not_repeated` is an entry that the strategy does not make when it is run again. */
type OwnExit = ShadowResult | 'open' | 'not_repeated';

export type OwnExits = ReturnType<typeof createOwnExits>;

/** The backtest's trade for a request, at the request's size. */
function twinOf(request: TradeRequest, barClose: EpochMs, tested: readonly TestedTrade[]) {
  for (const { instruction: order } of ownEntries(request.legs.map(({ leg }) => leg))) {
    if (order.kind !== 'open') continue;
    const twin = tested.find(
      (trade) =>
        placedAt(trade) === barClose && trade.side === order.side && covers(trade.symbol ?? order.symbol, order.symbol),
    );
    if (twin) return { reason: twin.reason, net: roundMoney((twin.net * order.volume) / twin.volume) };
  }
  return undefined;
}

/** Values a deployment's entries that were not taken by running its strategy, which then manages and ends them itself. */
export function createOwnExits({ venues, sessions, deployments, courses, rerun }: Needs) {
  /** A deployment that has ended is run on to the present, for as long as its prices go on. */
  function horizonOf(deployment: Deployment) {
    const course = courses.of(deployment);
    const { feed } = venues.get(deployment.accountId);
    const prices = course.feed === 'replay' ? feed : (feed.outsideReplay ?? feed);
    const goesOn = showsPricesOf(prices, course);
    const { state } = sessions.get(deployment.sessionId);
    const isWorking = state !== 'paused' && isActiveState(state);
    const bars = Math.floor((prices.now() - course.until) / TIMEFRAME_MS[deployment.timeframe]);
    return { goesOn, until: course.until + (goesOn && !isWorking ? bars * TIMEFRAME_MS[deployment.timeframe] : 0) };
  }

  /** What was found at a horizon, so that reading the scorecard again costs nothing until another bar has closed. */
  const foundOpenAt = new Map<string, string>();

  return async (sessionId: string, requests: readonly TradeRequest[], signal: AbortSignal) => {
    const exits = new Map<string, OwnExit>();
    const deployment = deployments.ofSession(sessionId);
    if (!deployment) throw new Error(`${sessionId} is no deployment’s session`);
    const course = courses.of(deployment);
    const { goesOn, until } = horizonOf(deployment);
    const horizon = `${until} ${goesOn}`;
    const due = requests.filter(({ id }) => foundOpenAt.get(id) !== horizon);
    if (due.length === 0) return exits;

    // A backtest assumes a spread for bars that have none, and the entry was offered without one.
    const hadNoSpread = due.every(({ proposedQuote: quote }) => quote?.ask === quote?.bid);
    const costs = { slippage_points: 0, spread_points: hadNoSpread ? 0 : undefined };
    await rerun(deployment, { costs, until, signal }, async ({ from }) => {
      const whole = await from(course.from);
      let freshStarts = 0;
      for (const request of due) {
        const origin = originOf(deployment, request.idempotencyKey);
        if (origin?.era !== course.era) {
          exits.set(request.id, 'not_repeated');
          continue;
        }
        // The whole run lacks an entry that was only made because an earlier one was not taken.
        const inWhole = twinOf(request, origin.barClose, whole);
        if (!inWhole && ++freshStarts > MAX_FRESH_STARTS) continue;
        const twin = inWhole ?? twinOf(request, origin.barClose, await from(origin.barClose - 1));
        const mayFill = goesOn && until < origin.barClose + SHADOW_LIFE_MS;
        const exit = exitOf(twin, request.legs[0]?.leg.orderType === 'market', goesOn, mayFill);
        if (exit === 'open') foundOpenAt.set(request.id, horizon);
        else foundOpenAt.delete(request.id);
        exits.set(request.id, exit);
      }
    });
    return exits;
  };
}

function exitOf(twin: ReturnType<typeof twinOf>, atMarket: boolean, goesOn: boolean, mayFill: boolean): OwnExit {
  if (!twin) return atMarket ? 'not_repeated' : mayFill ? 'open' : { ending: 'never_filled', net: 0 };
  const { reason, net } = twin;
  if (reason === 'end_of_test') return goesOn ? 'open' : { ending: 'prices_ended', net };
  return { ending: reason === 'stop_loss' || reason === 'take_profit' ? reason : 'strategy_exit', net };
}
