import type { Money } from '#shared/units';
import { balanceCurve, type Curve, type Drawdown, drawdownOf } from './curves';
import { type Interval, meanInterval, meanOf, SMALL_SAMPLE, shareInterval } from './intervals';
import { ratioOf, rMultipleOf, type TradeResult } from './results';
import { riskAdjustedReturns } from './returns';
import { type Streaks, streaksOf } from './streaks';

/** Money is in minor units, and a figure that the trades do not define is null. */
export interface Summary {
  trades: number;
  wins: number;
  losses: number;
  smallSample: boolean;
  net: Money;
  grossProfit: Money;
  grossLoss: Money;
  profitFactor: number | null;
  winRate: number | null;
  winRateInterval: Interval | null;
  expectancy: number | null;
  expectancyInterval: Interval | null;
  averageR: number | null;
  averageWin: number | null;
  averageLoss: number | null;
  largestWin: Money;
  largestLoss: Money;
  averageHoldMs: number | null;
  winStreaks: Streaks;
  lossStreaks: Streaks;
  /** Null when the balance before the trades is not known, and then so is every figure relative to it. */
  startingBalance: Money | null;
  balanceDrawdown: Drawdown;
  equityDrawdown: Drawdown | null;
  recoveryFactor: number | null;
  sharpe: number | null;
  sortino: number | null;
}

/**
 * Counts as MetaTrader's reports do, so that the two agree: a trade wins or loses by what its exit booked, and
 * entry commissions go to the gross loss. Recovery, Sharpe and Sortino are of `equity` where it is given.
 */
export function summarize(trades: readonly TradeResult[], startingBalance: Money | null, equity?: Curve): Summary {
  const nets: Money[] = [];
  const exits: Money[] = [];
  const multiples: number[] = [];
  const won = { count: 0, total: 0, largest: 0 };
  const lost = { count: 0, total: 0, largest: 0 };
  let net = 0;
  let heldMs = 0;
  for (const trade of trades) {
    const exit = trade.net - trade.entryCost;
    const multiple = rMultipleOf(trade);
    net += trade.net;
    heldMs += trade.closedAt - trade.openedAt;
    nets.push(trade.net);
    exits.push(exit);
    if (multiple !== null) multiples.push(multiple);
    if (exit === 0) continue;
    const side = exit > 0 ? won : lost;
    side.count++;
    side.total += exit;
    if (Math.abs(exit) > Math.abs(side.largest)) side.largest = exit;
  }

  const balance = balanceCurve(trades, startingBalance ?? 0);
  const balanceDrawdown = drawdownOf(balance.value);
  const equityDrawdown = equity ? drawdownOf(equity.value) : null;
  return {
    trades: trades.length,
    wins: won.count,
    losses: lost.count,
    smallSample: trades.length < SMALL_SAMPLE,
    net,
    grossProfit: won.total,
    grossLoss: net - won.total,
    profitFactor: ratioOf(won.total, won.total - net),
    winRate: ratioOf(won.count, trades.length),
    winRateInterval: shareInterval(won.count, trades.length),
    expectancy: meanOf(nets),
    expectancyInterval: meanInterval(nets),
    averageR: meanOf(multiples),
    averageWin: ratioOf(won.total, won.count),
    averageLoss: ratioOf(lost.total, lost.count),
    largestWin: won.largest,
    largestLoss: lost.largest,
    averageHoldMs: ratioOf(heldMs, trades.length),
    winStreaks: streaksOf(exits, 1),
    lossStreaks: streaksOf(exits, -1),
    startingBalance,
    balanceDrawdown,
    equityDrawdown,
    recoveryFactor: ratioOf(net, (equityDrawdown ?? balanceDrawdown).maximal.amount),
    ...riskAdjustedReturns(equity ?? balance),
  };
}
