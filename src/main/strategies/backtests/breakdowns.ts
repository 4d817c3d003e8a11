import { setImmediate as nextTurn } from 'node:timers/promises';
import { type CutTrade, commonCuts } from '#engine/statistics/cuts';
import { groupView } from '#engine/statistics/views';
import { UTC, type Zone } from '#engine/zones';
import type { GroupView } from '#shared/performance';
import type { BacktestStore } from './store';
import type { Backtest } from './tables';

const TRADES_AT_ONCE = 2000;

/** The journal's breakdowns of a finished backtest. They come from its stored trades, so an old one has them too. */
export async function breakdownsOf(
  store: BacktestStore,
  { id, kind, symbol, currency, results }: Backtest,
  zone: Zone,
): Promise<Record<string, GroupView[]>> {
  const trades: CutTrade[] = [];
  for (let start = 0; start < (results?.performance.trades ?? 0); start += TRADES_AT_ONCE) {
    for (const trade of store.readList(id, 'trades', start, TRADES_AT_ONCE))
      trades.push({ symbol, ...trade, closeReason: trade.timeStop ? 'time_stop' : trade.reason });
    await nextTurn();
  }
  // Another platform's times are on its own clock already, whose zone is not known.
  const cuts = commonCuts(trades, kind === 'tester' || kind === 'analyzer' ? UTC : zone);
  return Object.fromEntries(
    Object.entries(cuts).map(([name, groups]) => [name, groups.map((group) => groupView(group, currency))]),
  );
}
