import { roundMoney, toMajor } from '#shared/money';
import type { CurvePointView, GroupView, PerformanceView } from '#shared/performance';
import { MINUTE_MS, toIso } from '#shared/units';
import type { Group } from './breakdowns';
import type { CurvePoint, Drawdown } from './curves';
import { type Interval, SMALL_SAMPLE, shareInterval } from './intervals';
import type { Streak } from './streaks';
import type { Summary } from './summary';

export const twoPlaces = (value: number): number => Math.round(value * 100) / 100 + 0;

export const percent = (share: number) => twoPlaces(share * 100);

export const unlessNull = <T, R>(value: T | null, show: (value: T) => R): R | null =>
  value === null ? null : show(value);

export const intervalView = (interval: Interval | null, show: (end: number) => number): number[] | null =>
  interval?.map(show) ?? null;

/** A summary as operations carry it: major units, percentages and two decimals. */
export function performanceView(summary: Summary, currency: string): PerformanceView {
  const money = (minor: number) => toMajor(roundMoney(minor), currency);
  const ofBalance = (share: number) => (summary.startingBalance === null ? null : percent(share));
  const streak = ({ count, amount }: Streak) => ({ count, amount: money(amount) });
  const drawdown = ({ absolute, maximal, relative }: Drawdown) => ({
    absolute: money(absolute),
    maximal: money(maximal.amount),
    maximal_percent: ofBalance(maximal.share),
    relative_percent: ofBalance(relative.share),
  });
  return {
    trades: summary.trades,
    wins: summary.wins,
    losses: summary.losses,
    small_sample: summary.smallSample,
    net_pnl: money(summary.net),
    return_percent: summary.startingBalance ? percent(summary.net / summary.startingBalance) : null,
    gross_profit: money(summary.grossProfit),
    gross_loss: money(summary.grossLoss),
    profit_factor: unlessNull(summary.profitFactor, twoPlaces),
    win_rate_percent: unlessNull(summary.winRate, percent),
    win_rate_interval: intervalView(summary.winRateInterval, percent),
    expectancy: unlessNull(summary.expectancy, money),
    expectancy_interval: intervalView(summary.expectancyInterval, money),
    average_r: unlessNull(summary.averageR, twoPlaces),
    average_win: unlessNull(summary.averageWin, money),
    average_loss: unlessNull(summary.averageLoss, money),
    largest_win: money(summary.largestWin),
    largest_loss: money(summary.largestLoss),
    average_hold_minutes: unlessNull(summary.averageHoldMs, (ms) => Math.round(ms / MINUTE_MS)),
    longest_win_streak: streak(summary.winStreaks.longest),
    longest_loss_streak: streak(summary.lossStreaks.longest),
    balance_drawdown: drawdown(summary.balanceDrawdown),
    equity_drawdown: unlessNull(summary.equityDrawdown, drawdown),
    recovery_factor: unlessNull(summary.recoveryFactor, twoPlaces),
    sharpe: unlessNull(summary.sharpe, twoPlaces),
    sortino: unlessNull(summary.sortino, twoPlaces),
  };
}

export const groupView = ({ key, trades, wins, net }: Group<string>, currency: string): GroupView => ({
  key,
  trades,
  net_pnl: toMajor(net, currency),
  win_rate_percent: percent(wins / trades),
  win_rate_interval: intervalView(shareInterval(wins, trades), percent),
  small_sample: trades < SMALL_SAMPLE,
});

export const pointView = ({ time, value, drawdown }: CurvePoint, currency: string): CurvePointView => [
  toIso(time),
  toMajor(value, currency),
  toMajor(drawdown, currency),
];
