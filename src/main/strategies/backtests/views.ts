import type { TestedTrade } from '#engine/backtest/trade-record';
import { rMultipleOf } from '#engine/statistics/results';
import { twoPlaces, unlessNull } from '#engine/statistics/views';
import type { BacktestRow, BacktestTrade, BacktestView } from '#shared/catalogue/backtests';
import type { JobView } from '#shared/catalogue/jobs';
import type { Verdict } from '#shared/catalogue/verdict';
import { toDecimals } from '#shared/format';
import { toMajor } from '#shared/money';
import { toIso } from '#shared/units';
import { type Backtest, NO_ACCOUNT } from './tables';

export const otherSymbolsOf = ({ settings }: Pick<Backtest, 'settings'>): string[] =>
  settings.basket?.map(({ symbol }) => symbol) ?? [];

export function backtestRow(backtest: Backtest, { state }: JobView): BacktestRow {
  const { id, kind, name, revision, params, symbol, timeframe, currency, score } = backtest;
  return {
    id,
    job_id: backtest.jobId,
    kind,
    state,
    name,
    strategy_id: backtest.strategyId,
    session_id: backtest.sessionId,
    revision,
    params,
    symbol,
    other_symbols: otherSymbolsOf(backtest),
    timeframe,
    account_id: backtest.accountId === NO_ACCOUNT ? null : backtest.accountId,
    currency,
    score,
    created_at: toIso(backtest.createdAt),
  };
}

export function backtestView(backtest: Backtest, job: JobView, verdict: Verdict | null): BacktestView {
  const { coverage, settings, results, sweep, notes } = backtest;
  return {
    ...backtestRow(backtest, job),
    error: job.error?.message ?? null,
    verdict,
    coverage,
    notes: verdict?.blocks_live ? [...notes, verdict.summary] : notes,
    settings,
    results,
    sweep,
  };
}

export const tradeView = (
  { currency, settings, symbol }: Backtest,
  trade: TestedTrade,
  number: number,
): BacktestTrade => ({
  number,
  symbol: trade.symbol ?? symbol,
  side: trade.side,
  volume: trade.volume,
  opened_at: toIso(trade.openedAt),
  closed_at: toIso(trade.closedAt),
  entry_price: trade.entryPrice,
  exit_price: toDecimals(
    trade.exitPrice,
    (settings.basket?.find((own) => own.symbol === trade.symbol) ?? settings).digits,
  ),
  stop_loss: trade.stopLoss,
  take_profit: trade.takeProfit,
  net_pnl: toMajor(trade.net, currency),
  r_multiple: unlessNull(rMultipleOf(trade), twoPlaces),
  close_reason: trade.reason,
  ...(trade.timeStop && { time_stop: true }),
  note: trade.note,
});
