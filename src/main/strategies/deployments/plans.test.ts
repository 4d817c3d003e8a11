import { describe, expect, test } from 'vitest';
import type { Timeframe } from '#shared/timeframes';
import type { Mode } from '#shared/trading';
import { fromIso, HOUR_MS, toIso } from '#shared/units';
import { realFile, TEST_DATA } from '../../../../tests/support/files';
import { type Rig, startRig } from '../../../../tests/support/rig';
import {
  allowTimeForBacktests,
  backtest,
  importBars,
  ON_EURUSD,
  randomWalk,
  saveStrategy,
  strategyThat,
  WALK_START,
} from '../../../../tests/support/strategies';

allowTimeForBacktests();

const hour = (count: number) => toIso(fromIso(WALK_START) + count * HOUR_MS);

/** Takes each kind of plan in turn, whenever it is flat, and acts once more on the next bar with a position. */
const EVERY_PLAN = `import { type Position, strategy } from 'countersign';
export default strategy({ timeframes: ['H4'],
  setup({ bars, trade, symbol }) {
    const atr = bars.atr(5);
    let turn = 0, age = 0;
    let next: ((position: Position) => void) | void;
    return () => {
      const price = symbol.bid, range = atr.value, riskPercent = 0.2;
      const far = { riskPercent, stopDistance: 2 * range };
      const ladder = [{ atR: 0.3, percent: 30 }, { atR: 0.6, percent: 30 }, { atR: 1, percent: 40 }];
      const plans: (() => typeof next)[] = [
        () => trade.buy({ note: 'oco', riskPercent, stop: symbol.ask + range / 3, stopDistance: range,
          takeProfitDistance: range, alternatives: [{ side: 'sell', stop: price - range / 3 }] }),
        () => trade.sell({ note: 'ladder', riskPercent, stopDistance: range, exits: { targets: ladder } }),
        () => trade.buy({ note: 'trail', ...far, exits: { trailR: 0.3, trailStartR: 0.1 } }),
        () => trade.sell({ note: 'atr', ...far, exits: { trailAtr: 0.4, atrTimeframe: 'H4' } }),
        () => trade.buy({ note: 'even', ...far, exits: { breakEvenAtR: 0.2, breakEvenOffsetR: 0.1, trailAtr: 3 } }),
        () => trade.sell({ note: 'timed', ...far, exits: { closeAfterMinutes: 80 } }),
        () => trade.buy({ note: 'stop-limit', ...far, stop: symbol.ask + range / 5, limit: symbol.ask + range / 4,
          cancelIfPrice: price - range, exits: { closeAt: bars.time.value + 3.5 * 3600000 } }),
        () => {
          trade.buy(far);
          return (held) => trade.reverse(held, { note: 'reverse', stopDistance: range, exits: { targets: ladder } });
        },
        () => {
          trade.sell({ note: 'set', ...far });
          return (held) => {
            trade.closePercent(held, 25);
            trade.setExits(held, { trailR: 0.4, targets: [{ price: symbol.bid - range / 2, percent: 50 }] });
          };
        },
        () => {
          trade.buy({ note: 'add', ...far, exits: { targets: ladder.slice(0, 1) } });
          return () => trade.buy({ lots: 0.1, stopDistance: range, exits: { targets: ladder, breakEvenAtR: 0.3 } });
        },
        () => {
          trade.sell({ note: 'offset', lots: 0.2, stopDistance: 2 * range });
          return () => {
            trade.buy({ lots: 0.05, stopDistance: range });
            trade.buy({ lots: 0.25, stop: symbol.ask + range / 4, stopDistance: range, exits: { trailR: 0.5 } });
          };
        },
        () => {
          trade.buy(far);
          trade.buy({ ...far, limit: price - range });
          return () => trade.sell({ note: 'flatten first', ...far, flattenFirst: true });
        },
        () => {
          trade.sell({ note: 'replaces', ...far });
          trade.sell({ ...far, limit: price + 1.5 * range });
          return () => trade.sell({ ...far, limit: symbol.ask + range / 9, replaces: trade.orders[0] });
        },
      ];
      const [position] = trade.positions;
      if (trade.isFlat) [next, age] = [plans[turn++ % plans.length]?.(), 0];
      else if (++age > 3) trade.flatten();
      else if (position && next) next = next(position);
    };
  },
});`;

const KINDS = [...EVERY_PLAN.matchAll(/note: '(.+?)'/g)].map(([, kind]) => kind);

interface Period {
  symbol: string;
  timeframe: Timeframe;
  from: string;
  to: string;
}

/** Backtests EVERY_PLAN, then deploys it on a stepped replay of the same bars, and expects the very same trades. */
async function expectSameTrades(rig: Rig, { from, to, ...market }: Period, mode: Mode, netting: boolean) {
  const { agent, trader } = rig;
  await trader('update_settings', { practice_netting: netting });
  const strategy_id = await saveStrategy(rig, EVERY_PLAN);
  const tested = await backtest(rig, { strategy_id, ...market, from, to, slippage_points: 0 });
  expect(tested.error).toBeNull();
  const { trades, next_cursor } = await agent('list_backtest_trades', { backtest_id: tested.id, limit: 200 });
  expect(next_cursor).toBeNull();
  const expected = trades.filter(({ closed_at }) => closed_at < to);

  await trader('set_live_thresholds', { min_trades: 1, min_profit_factor: 0, max_drawdown_percent: 100 });
  await trader('start_replay', { from, paused: true });
  const session_id = (await agent('deploy_strategy', { strategy_id, ...market, mode })).deployment?.session_id ?? '';
  const bounds = { symbols: [market.symbol], max_lots: 50, max_trades_per_day: 1000, max_loss_per_day: 1e6, hours: 1 };
  if (mode === 'live') await trader('sign_mandate', { session_id, ...bounds });
  const now = async () => (await agent('get_quote', { symbol: market.symbol })).time;
  for (let last = '', time = await now(); time < to && time !== last; [last, time] = [time, await now()])
    await trader('step_replay', { bars: 12 });

  const made = rig.sql(
    `select side, volume, entry_price, exit_price, profit + commission + swap as net, risk, close_reason, opened_at,
       closed_at from trades where status = 'closed' and closed_at < ? order by opened_at, entry_price`,
    fromIso(to),
  );
  expect(made.map(({ risk, ...trade }) => ({ ...trade, r_multiple: Number(trade.net) / Number(risk) }))).toEqual(
    expected
      .toSorted((a, b) => a.opened_at.localeCompare(b.opened_at) || a.entry_price - b.entry_price)
      .map((trade) => ({
        ...{ side: trade.side, volume: trade.volume, net: Math.round(trade.net_pnl * 100) },
        entry_price: expect.closeTo(trade.entry_price, trade.entry_price > 100 ? 1 : 4),
        exit_price: expect.closeTo(trade.exit_price, trade.entry_price > 100 ? 1 : 4),
        r_multiple: expect.closeTo(trade.r_multiple ?? Number.NaN, 1.9),
        opened_at: fromIso(trade.opened_at),
        closed_at: fromIso(trade.closed_at),
        close_reason: trade.close_reason,
      })),
  );
  const timedOut = expected.filter(({ time_stop }) => time_stop);
  expect(timedOut).toContainEqual(expect.objectContaining({ note: 'timed', close_reason: 'order' }));
  expect(timedOut.filter(({ note }) => note !== 'timed' && note !== 'stop-limit')).toEqual([]);
  expect(expected.map(({ note }) => note)).toEqual(expect.arrayContaining(KINDS));
  expect(rig.sql(`select 1 from trades where status = 'merged'`).length > 0).toBe(netting);
}

describe('a plan gives the same trades in a backtest and on a replay', () => {
  test.each<[Mode, boolean, number]>([
    ['live', false, 2],
    ['virtual', true, 3],
  ])('%s, netting %s, seed %i', async (mode, netting, seed) => {
    const rig = await startRig();
    await importBars(rig, randomWalk(2 * 260, seed), 30);
    await expectSameTrades(rig, { ...ON_EURUSD, from: hour(70), to: hour(250) }, mode, netting);
  });

  test.skipIf(!TEST_DATA).each([false, true])('on real gold, netting %s', async (netting) => {
    const rig = await startRig();
    await rig.trader('import_history', { path: realFile('mt5/XAUUSD_M5.csv'), symbol: 'XAUUSD', timezone: 'NY+7' });
    const period = { from: '2025-03-11T00:00:00Z', to: '2025-03-13T12:00:00Z' };
    await expectSameTrades(rig, { symbol: 'XAUUSD', timeframe: 'M15', ...period }, 'live', netting);
  });
});

test('a deployment’s flatten and replaces leave the trader’s own trades alone', async () => {
  const rig = await startRig();
  const { agent, trader } = rig;
  await importBars(rig, Array(12).fill(1.1));
  await trader('start_replay', { from: hour(5), paused: true });
  const session_id = (await agent('create_external_session', { name: 'Other', symbol: 'EURUSD' })).session.id;
  await agent('start_session', { session_id });
  const other = await agent('execute_trade', { session_id, side: 'buy', volume: 1, stop_loss: 1.099, reasoning: 'x' });
  const source = strategyThat(`const order = { lots: 0.1, stopDistance: 0.001 };
    trade.sell({ ...order, flattenFirst: true });
    trade.buy({ ...order, replaces: { id: '${other.trade_id}' } as never });`);
  await agent('deploy_strategy', { strategy_id: await saveStrategy(rig, source), ...ON_EURUSD });
  await trader('step_replay', { bars: 2 });
  expect(rig.sql('select side, status from trades order by seq')).toEqual([
    { side: 'buy', status: 'open' },
    { side: 'sell', status: 'closed' },
    { side: 'sell', status: 'open' },
  ]);
});
