import { concatBars, latestBars, toCandles } from '#engine/bars';
import { zoneNamed } from '#engine/zones';
import type { Handlers } from '#shared/catalogue';
import type { Grade } from '#shared/catalogue/verdict';
import { AppError } from '#shared/errors';
import { fromIso } from '#shared/units';
import type { Venues } from '../../markets/accounts/venues';
import { narrowedBy } from '../../platform/db/narrowing';
import { pageOf, pageOfList } from '../../platform/db/paging';
import type { Jobs } from '../../platform/jobs/jobs';
import { inTurns } from '../../platform/runtime/in-turns';
import type { Strategies } from '../code/strategies';
import { type Imports, openBarSource } from './bar-source';
import { breakdownsOf } from './breakdowns';
import type { StrategyEvidence } from './evidence/evidence';
import type { BacktestStore } from './store';
import { backtestRow, backtestView, tradeView } from './views';

const BARS_AROUND = 60;
const MAX_BARS_HELD = 1000;
const NEIGHBOURS = 100;

interface Needs extends Imports {
  store: BacktestStore;
  jobs: Jobs;
  evidence: StrategyEvidence;
  strategies: Strategies;
  venues: Venues;
}

type Names =
  | 'list_backtests'
  | 'get_backtest'
  | 'list_backtest_trades'
  | 'get_backtest_series'
  | 'get_backtest_chart'
  | 'delete_backtest';

const hasNoTrades = () =>
  new AppError(
    'conflict',
    'That is a sweep, or has not finished. Only a completed run_backtest or test_draft has trades.',
    { plain: 'That is a sweep, or has not finished.' },
  );

export function backtestHandlers({ store, jobs, evidence, strategies, venues, ...imports }: Needs): Handlers<Names> {
  return {
    async list_backtests(input) {
      if (input.strategy_id) strategies.at(input.strategy_id);
      const rows = store.page(input);
      const page = pageOf('backtests', rows, input, (row) => backtestRow(row, jobs.get(row.jobId)));
      const grades: (Grade | undefined)[] = [];
      // The verdict on a sweep reads all its variants.
      await inTurns(rows, 1, (some) => grades.push(...some.map((row) => evidence.verdictOf(row)?.grade)));
      return { ...page, backtests: page.backtests.map((row, index) => ({ ...row, grade: grades[index] ?? null })) };
    },

    async get_backtest({ backtest_id, breakdowns, timezone }) {
      const backtest = store.get(backtest_id);
      const view = backtestView(backtest, jobs.get(backtest.jobId), evidence.verdictOf(backtest));
      if (!breakdowns) return { backtest: view };
      if (!backtest.results) throw hasNoTrades();
      return { backtest: view, breakdowns: await breakdownsOf(store, backtest, zoneNamed(timezone)) };
    },

    list_backtest_trades({ backtest_id, ...paging }) {
      const backtest = store.get(backtest_id);
      if (!backtest.results) throw hasNoTrades();
      const total = backtest.results.performance.trades;
      if (paging.symbol ?? paging.from ?? paging.to) {
        const isWanted = narrowedBy(paging);
        const wanted = store
          .readList(backtest_id, 'trades', 0, total)
          .flatMap((trade, index) =>
            isWanted(trade.symbol ?? backtest.symbol, trade.closedAt) ? { trade, number: index + 1 } : [],
          );
        const { found, ...page } = pageOfList('found', wanted, paging);
        const trades = found.map(({ trade, number }) => tradeView(backtest, trade, number));
        return { trades, total: wanted.length, currency: backtest.currency, ...page };
      }
      // Paged by position first, so that only the wanted trades are read.
      const { positions, ...page } = pageOfList('positions', [...Array(total).keys()], paging);
      const [start = total] = positions;
      const trades = store.readList(backtest_id, 'trades', start, Math.min(positions.length, total - start));
      return {
        trades: trades.map((trade, index) => tradeView(backtest, trade, start + index + 1)),
        total,
        currency: backtest.currency,
        ...page,
      };
    },

    get_backtest_series: ({ backtest_id }) => {
      const { id } = store.get(backtest_id);
      return { curve: store.readList(id, 'curve'), runs: store.readList(id, 'runs') };
    },

    async get_backtest_chart({ backtest_id, trade_number }) {
      const backtest = store.get(backtest_id);
      const { timeframe, coverage } = backtest;
      if (backtest.kind === 'tester' || backtest.kind === 'analyzer')
        throw new AppError('not_found', 'A run in MetaTrader or NinjaTrader leaves no bars to draw.');
      const start = Math.max(0, trade_number - 1 - NEIGHBOURS);
      const near = store.readList(backtest_id, 'trades', start, 2 * NEIGHBOURS);
      const chosen = near[trade_number - 1 - start];
      if (!chosen || !coverage) throw new AppError('not_found', `The backtest has no trade ${trade_number}.`);

      const { symbol = backtest.symbol } = chosen;
      const wanted = { symbol, timeframe, source: coverage.source === 'history' ? 'history' : 'broker' } as const;
      const source = await openBarSource(imports, venues.get(backtest.accountId), wanted);
      const { openedAt, closedAt } = chosen;
      const onwards = (from: number, to: number, limit: number) =>
        source.read(timeframe, { from, to, limit, keep: 'first' });
      const held = await onwards(openedAt, closedAt + 1, MAX_BARS_HELD);
      const bars = concatBars([
        await source.read(timeframe, latestBars(BARS_AROUND, openedAt)),
        held,
        await onwards((held.time.at(-1) ?? closedAt) + 1, fromIso(coverage.to), BARS_AROUND),
      ]);
      const [first = 0, last = 0] = [bars.time[0], bars.time.at(-1)];
      const trades = near.flatMap((trade, index) =>
        trade === chosen || (trade.symbol === chosen.symbol && trade.openedAt >= first && trade.closedAt <= last)
          ? tradeView(backtest, trade, start + index + 1)
          : [],
      );
      return { candles: toCandles(bars), trades };
    },

    delete_backtest({ backtest_id }, { actor }) {
      if (jobs.get(store.get(backtest_id).jobId).state === 'running') {
        throw new AppError('conflict', 'The backtest is still running. Cancel it first.');
      }
      store.remove(actor, backtest_id);
      return {};
    },
  };
}
