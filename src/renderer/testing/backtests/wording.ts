import { basketName } from '#shared/baskets';
import type { BacktestRow, BacktestView, Fitness, TestSettings } from '#shared/catalogue/backtests';
import type { TICK_MODELS } from '#shared/catalogue/drafts';
import { counted } from '#shared/format';
import type { StrategyChoice } from '../../kit/components/strategy-fields';

export const FITNESS_LABELS: Record<Fitness, string> = {
  net_profit: 'Net profit',
  profit_factor: 'Profit factor',
  sharpe: 'Sharpe',
  sortino: 'Sortino',
  recovery: 'Recovery',
};

export const KIND_LABELS: Record<BacktestRow['kind'], string> = {
  single: 'Backtest',
  sweep: 'Sweep',
  session: 'AI session',
  tester: 'MetaTrader’s tester',
  analyzer: 'NinjaTrader’s backtest',
};

export const SOURCE_LABELS = {
  history: 'Imported history',
  simulated: 'Simulated prices',
  broker: 'The broker’s bars',
};

export const TICK_MODEL_LABELS: Record<(typeof TICK_MODELS)[number], string> = {
  one_minute_ohlc: '1 minute OHLC',
  every_tick: 'Every tick',
  real_ticks: 'Real ticks',
  open_prices: 'Open prices only',
};

const ENDINGS: Record<string, string> = {
  stop_loss: 'Stop',
  take_profit: 'Target',
  stop_out: 'Stop-out',
  protection: 'Protection',
  time_stop: 'Time stop',
  end_of_test: 'End of test',
};

export const endingOf = (reason: string): string => ENDINGS[reason] ?? 'Signal';

/** Whose clock a run's times are on. */
export const clockOf = ({ kind }: BacktestRow): string =>
  kind === 'analyzer' ? 'NinjaTrader’s time' : kind === 'tester' ? 'broker’s time' : 'UTC';

const marketOf = ({ symbol, other_symbols, timeframe }: BacktestRow): string =>
  `${basketName(symbol, other_symbols)} ${timeframe}`;

export const titleOf = (row: BacktestRow): string => `${row.name} on ${marketOf(row)}`;

/** MetaTrader and NinjaTrader give their trades, but no equity and no bars. */
export const ranElsewhere = ({ kind }: BacktestRow): boolean => kind === 'tester' || kind === 'analyzer';

/** An export has no revision. */
export const revisionOf = ({ revision }: BacktestRow): string =>
  revision > 0 ? `Revision ${revision}` : 'From an export';

export const curveLabelOf = (run: BacktestRow): string => (ranElsewhere(run) ? 'Balance' : 'Equity');

/** A future's cost, which is stored in points of the last digit. */
export const inTicks = (points: number, { digits, tick_size = 10 ** -digits }: TestSettings): number =>
  Math.round(points / 10 ** digits / tick_size);

export function formatCosts(settings: TestSettings): string {
  const { spread_points: spread, slippage_points: slippage, commission_per_lot: commission } = settings;
  const cost = (points: number) => (settings.tick_size ? counted(inTicks(points, settings), 'tick') : points);
  return `Spread ${spread === null ? 'as recorded' : cost(spread)}, slippage ${cost(slippage)}, commission ${commission}`;
}

export function choiceFrom({
  strategy_id,
  revision,
  symbol,
  other_symbols,
  timeframe,
  params,
}: BacktestView): StrategyChoice | null {
  return strategy_id === null ? null : { strategy_id, revision, symbol, other_symbols, timeframe, params };
}
