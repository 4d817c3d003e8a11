import { at } from '#engine/bars';
import { netOf } from '#engine/holdings';
import { barEnd } from '#engine/resample';
import {
  bandOf,
  type Expectation,
  expectationOf,
  LEAST_BACKTEST_TRADES,
  NO_STAKES,
  positionIn,
  withResult,
} from '#engine/statistics/band';
import type { Handlers } from '#shared/catalogue';
import { CAUSES, type Cause, type ComparedPoint, type PairView } from '#shared/catalogue/deployment-record';
import { AppError } from '#shared/errors';
import { counted } from '#shared/format';
import { covers } from '#shared/futures/names';
import { sum, toMajor, toMajorOrNull } from '#shared/money';
import { isActiveState } from '#shared/session-states';
import { TIMEFRAME_MS } from '#shared/timeframes';
import { type EpochMs, type Money, toIso } from '#shared/units';
import type { Trading } from '../../trading/orders/orders';
import type { Sessions } from '../../trading/sessions/sessions';
import type { Setup } from '../backtests/setup';
import type { Courses } from '../deployments/course';
import type { Gap, Signals } from '../deployments/signals';
import type { DeploymentStore } from '../deployments/store';
import { attemptsOf } from './attempts';
import { type BandWatch, resultOfTrade } from './band-watch';
import { type Pair, pairTrades } from './pairing';
import type { Reruns } from './rerun';
import type { TestedMarket } from './split';

const CURVE_POINTS = 80;

interface Needs {
  sessions: Sessions;
  trading: Trading;
  deployments: DeploymentStore;
  courses: Courses;
  signals: Signals;
  bands: BandWatch;
  rerun: Reruns;
}

/** Finds a symbol's market by any of its names. A name that fits none is the first symbol's. */
async function marketsOf({ source, basket, terms, timeframe, from, to }: Setup, gaps: readonly Gap[]) {
  const wasOff = (time: EpochMs) => gaps.some((gap) => gap.from < time && time <= gap.to);
  const markets: TestedMarket[] = [];
  for (const [place, { read, zone }] of [source, ...basket].entries()) {
    const { contract, slippage } = terms.basket?.[place - 1] ?? terms;
    const bars = await read(timeframe, { from, to, limit: Number.MAX_SAFE_INTEGER, keep: 'first' });
    const closes = new Map(
      Array.from(bars.time, (time, index) => [barEnd(time, timeframe, zone), at(bars.close, index)]),
    );
    markets.push({ contract, slippage, barMs: TIMEFRAME_MS[timeframe], bidAt: (time) => closes.get(time), wasOff });
  }
  return (symbol = ''): TestedMarket =>
    markets.find(({ contract: { name } }) => covers(name, symbol) || covers(symbol, name)) ??
    (markets[0] as TestedMarket);
}

/** Both running results at each close of a trade, thinned evenly, with the band that the live trades so far make. */
function curveOf(pairs: readonly Pair[], from: EpochMs, expectation: Expectation | null, currency: string) {
  const closes = pairs
    .flatMap(({ live, tested }) => [
      ...(live ? [{ time: live.trade.closedAt ?? from, live: live.trade, tested: 0 }] : []),
      ...(tested ? [{ time: tested.closedAt, live: null, tested: tested.net }] : []),
    ])
    .sort((a, b) => a.time - b.time);
  let [stakes, backtest] = [NO_STAKES, 0];
  const points = new Map<EpochMs, ComparedPoint>();
  for (const { time, live, tested } of [{ time: from, live: null, tested: 0 }, ...closes]) {
    if (live) stakes = withResult(stakes, resultOfTrade(live));
    backtest += tested;
    const { low = null, high = null } = expectation ? bandOf(expectation, stakes) : {};
    const [lower, upper] = [toMajorOrNull(low, currency), toMajorOrNull(high, currency)];
    points.set(time, [toIso(time), toMajor(stakes.net, currency), toMajor(backtest, currency), lower, upper]);
  }
  const every = Math.ceil(points.size / CURVE_POINTS);
  return { stakes, curve: [...points.values()].filter((_, index) => index % every === 0 || index === points.size - 1) };
}

function pairView(
  { at, symbol, side, requestId, live, tested, difference, parts, why }: Pair,
  currency: string,
): PairView {
  return {
    ...{ signal_at: toIso(at), symbol, side, trade_id: live?.trade.id ?? null, request_id: requestId },
    live: live && toMajor(netOf(live.trade), currency),
    backtest: tested && toMajor(tested.net, currency),
    difference: toMajor(difference, currency),
    causes: Object.fromEntries(Object.entries(parts).map(([cause, amount]) => [cause, toMajor(amount, currency)])),
    why,
  };
}

function totalsOf(pairs: readonly Pair[], currency: string) {
  const total = (amountOf: (pair: Pair) => Money) => toMajor(sum(pairs, amountOf), currency);
  const count = (has: (pair: Pair) => unknown) => pairs.filter(has).length;
  return {
    live: { trades: count(({ live }) => live), net_pnl: total(({ live }) => (live ? netOf(live.trade) : 0)) },
    backtest: { trades: count(({ tested }) => tested), net_pnl: total(({ tested }) => tested?.net ?? 0) },
    paired_trades: count(({ live, tested }) => live && tested),
    difference: total(({ difference }) => difference),
    causes: Object.fromEntries(CAUSES.map((cause) => [cause, total(({ parts }) => parts[cause] ?? 0)])) as Record<
      Cause,
      number
    >,
  };
}

export function comparisonHandlers(needs: Needs): Handlers<'compare_deployment'> {
  const { sessions, trading, deployments, courses, signals, bands, rerun } = needs;
  return {
    async compare_deployment({ deployment_id, limit, ...asked }, { signal }) {
      const deployment = deployments.get(deployment_id);
      await trading.reader.refresh(deployment.accountId);
      const course = courses.of(deployment);
      if (course.until <= course.from)
        throw new AppError('conflict', 'No bar has closed since it was deployed, so there is nothing to compare yet.');
      const { state } = sessions.get(deployment.sessionId);
      const hasEnded = !isActiveState(state);
      const attempts = attemptsOf(needs, { deployment, course, hasEnded });
      const reference = bands.referenceOf(deployment);
      const costs = {
        slippage_points: asked.slippage_points ?? reference?.settings.slippage_points ?? 0,
        spread_points: asked.spread_points ?? reference?.settings.spread_points ?? undefined,
        // A basket's symbols each have their own.
        commission_per_lot: deployment.otherSymbols.length > 0 ? undefined : reference?.settings.commission_per_lot,
      };

      return rerun(deployment, { costs, until: course.until, signal }, async ({ setup, from, notes: onBars }) => {
        const tested = await from(course.from);
        const { pairs, stillOpen } = pairTrades(attempts, tested, await marketsOf(setup, signals.gaps(deployment)));
        const { currency } = setup.terms.contract;
        const expectation = reference?.expectation ?? expectationOf(tested);
        const { stakes, curve } = curveOf(pairs, setup.from, expectation, currency);
        const differing = pairs
          .filter(({ parts }) => Object.keys(parts).length > 0)
          .sort((a, b) => Math.abs(b.difference) - Math.abs(a.difference));
        const spread = costs.spread_points === undefined ? 'each bar’s spread' : `a spread of ${costs.spread_points}`;
        const notes = [
          `The backtest had no limits, ${counted(setup.settings.slippage_points, 'point')} of slippage and ${spread}.`,
          ...onBars,
          stillOpen > 0 && `Signals whose card or trade is still open are left out on both sides: ${stillOpen}.`,
          differing.length > limit &&
            `The ${limit} largest of ${differing.length} differences are listed. The totals count all.`,
          !reference?.expectation &&
            `It gives no alert until these settings have a backtest with costs and ${LEAST_BACKTEST_TRADES} trades or more.`,
          course.isOld && 'It began in an older version, which kept no record of when it was not running.',
        ];
        return {
          ...{ currency, from: toIso(setup.from), to: toIso(setup.to), still_open: stillOpen, curve },
          ...totalsOf(pairs, currency),
          pairs: differing.slice(0, limit).map((pair) => pairView(pair, currency)),
          band: expectation && {
            backtest_id: reference?.expectation ? reference.id : null,
            backtest_trades: expectation.trades,
            position: positionIn(expectation, stakes),
          },
          notes: notes.filter((note) => typeof note === 'string'),
        };
      });
    },
  };
}
