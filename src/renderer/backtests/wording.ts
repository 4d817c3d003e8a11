import type { BacktestRow, BacktestView, Fitness } from '../../shared/catalogue/backtests';
import type { StrategyChoice } from '../components/strategy-fields';

export const FITNESS_LABELS: Record<Fitness, string> = {
  net_profit: 'Net profit',
  profit_factor: 'Profit factor',
  sharpe: 'Sharpe',
  sortino: 'Sortino',
  recovery: 'Recovery',
};

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export const formatDate = (iso: string): string => DATE.format(new Date(iso));

export const formatPeriod = (from: string, to: string): string => `${formatDate(from)} to ${formatDate(to)}`;

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const titleOf = ({ name, symbol, timeframe }: BacktestRow): string => `${name} on ${symbol} ${timeframe}`;

export const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  Object.entries<string>(labels).map(([value, label]) => ({ value, label }));

export function choiceFrom({ strategy_id, revision, symbol, timeframe, params }: BacktestView): StrategyChoice | null {
  return strategy_id === null ? null : { strategy_id, revision, symbol, timeframe, params };
}
