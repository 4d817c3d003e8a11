import type { TestedTrade } from '#engine/backtest/trade-record';
import { netOf } from '#engine/holdings';
import { type Contract, direction, entryPrice, opposite, type Quote } from '#engine/market';
import { profitOf } from '#engine/pricing';
import type { Cause } from '#shared/catalogue/deployment-record';
import { roundMoney, sum } from '#shared/money';
import type { Side } from '#shared/trading';
import type { EpochMs, Money, Price } from '#shared/units';
import type { Trade } from '../../trading/orders/ledger/tables';

export type Parts = Partial<Record<Cause, Money>>;

export interface Explained {
  cause: Cause;
  why: string;
}

/** How a market order went, from the bar that gave it to the broker. */
export interface Passage {
  signalAt: EpochMs;
  requestedAt: EpochMs;
  sentAt: EpochMs;
  proposed: Quote | null;
  decided: Quote | null;
}

/** All the fills of a trade's entry, or of its exit. Prices are averaged by volume. */
export interface Fills {
  count: number;
  /** As they were quoted when each was asked for, and when it was decided. */
  proposed: Price;
  decided: Price;
  /** What kept a part from being carried out: an addition to a net position, or a partial exit. */
  missed: Explained | null;
}

export interface LiveTrade {
  trade: Trade;
  entry: Passage;
  /** The levels that it was ordered with. */
  ordered: Pick<Trade, 'stopLoss' | 'takeProfit'>;
  /** The request that closed the last of it, if one did. */
  exit: Passage | null;
  fills: Record<'entry' | 'exit', Fills>;
  /** What took the exit out of the strategy's hands, if anything did. */
  interference: Explained | null;
}

/** A symbol as the backtest had it. */
export interface TestedMarket {
  contract: Contract;
  slippage: number;
  barMs: number;
  /** The close of the bar that ended then. */
  bidAt(time: EpochMs): Price | undefined;
  wasOff(time: EpochMs): boolean;
}

/** From the backtest's price to the live one, each step with what made it. */
type Steps = [Cause, Price][];

export const OFF: Explained = { cause: 'app_off', why: 'The deployment was not running then.' };
const OTHER_EXIT: Explained = { cause: 'other_data', why: 'It ended at another time, on other prices or signals.' };

const unslipped = (price: Price, side: Side, { slippage }: TestedMarket) => price - slippage * direction(side);

function marketSteps(side: Side, tested: Price, fill: Price, passage: Passage, market: TestedMarket): Steps {
  const { signalAt, requestedAt, proposed, decided } = passage;
  const steps: Steps = [['slippage', unslipped(tested, side, market)]];
  const bid = market.bidAt(signalAt);
  if (proposed && side === 'buy' && bid !== undefined) steps.push(['spread', bid + proposed.ask - proposed.bid]);
  if (proposed) steps.push([requestedAt > signalAt ? 'late' : 'other_data', entryPrice(side, proposed)]);
  if (decided) steps.push(['late', entryPrice(side, decided)]);
  return [...steps, ['slippage', fill]];
}

const isInParts = ({ count, missed }: Fills) => count > 1 || missed !== null;

/** The backtest keeps only an average price, so a spread that differed is not told from slippage here. */
const partSteps = (side: Side, tested: Price, fill: Price, fills: Fills, market: TestedMarket): Steps => [
  ['slippage', unslipped(tested, side, market)],
  [fills.missed?.cause ?? 'slippage', fills.proposed],
  ['late', fills.decided],
  ['slippage', fill],
];

const inOneBar = (a: EpochMs, b: EpochMs, { barMs }: TestedMarket) => Math.abs(a - b) < barMs;

function entrySteps({ trade, entry, ordered, fills }: LiveTrade, tested: TestedTrade, market: TestedMarket): Steps {
  const { side, orderType, entryPrice: fill, openedAt } = trade;
  if (isInParts(fills.entry)) return partSteps(side, tested.entryPrice, fill, fills.entry, market);
  if (orderType === 'market') return marketSteps(side, tested.entryPrice, fill, entry, market);
  if (entry.sentAt > tested.openedAt) return [['late', fill]];
  const isSameFill = inOneBar(openedAt, tested.openedAt, market) && ordered.stopLoss === tested.stopLoss;
  return [[isSameFill ? 'slippage' : 'other_data', fill]];
}

/** Null when the two did not end alike. `shift` is what moved the entry, and with it any level counted from there. */
function exitSteps(live: LiveTrade, tested: TestedTrade, market: TestedMarket, shift: Cause): Steps | null {
  const { trade, exit, fills } = live;
  const [side, fill] = [opposite(trade.side), trade.exitPrice ?? trade.entryPrice];
  const atLevel = tested.reason === 'stop_loss' || tested.reason === 'take_profit';
  const inParts = isInParts(fills.exit) ? partSteps(side, tested.exitPrice, fill, fills.exit, market) : null;
  if (!atLevel && exit?.signalAt === tested.closedAt)
    return inParts ?? marketSteps(side, tested.exitPrice, fill, exit, market);
  if (!atLevel || trade.closeReason !== tested.reason || !inOneBar(trade.closedAt ?? 0, tested.closedAt, market))
    return null;
  if (inParts) return inParts;

  const isStop = tested.reason === 'stop_loss';
  const [level, first] = isStop ? [trade.stopLoss, tested.stopLoss] : [trade.takeProfit, tested.takeProfit];
  if (level === null || level === first || fill === tested.exitPrice) return [['slippage', fill]];
  return [
    ['slippage', isStop ? unslipped(tested.exitPrice, side, market) : tested.exitPrice],
    [(live.interference ?? fills.entry.missed)?.cause ?? shift, level],
    ['slippage', fill],
  ];
}

const largestOf = (parts: Parts): Cause | undefined =>
  (Object.keys(parts) as Cause[]).sort((a, b) => Math.abs(parts[b] ?? 0) - Math.abs(parts[a] ?? 0))[0];

/**
 * Turns a backtest's trade into its live twin one step at a time: the size, the entry, the exit and the costs. Each
 * step's worth goes to its cause, so the parts add up. `parted` is set when the two ended at different times.
 */
export function splitPair(live: LiveTrade, tested: TestedTrade, market: TestedMarket) {
  const { trade, fills } = live;
  /** Each fill is rounded by itself. */
  const rounding = fills.entry.count + fills.exit.count;
  const parts: Parts = {};
  function add(cause: Cause, amount: Money): void {
    const total = (parts[cause] ?? 0) + amount;
    if (total === 0) delete parts[cause];
    else parts[cause] = total;
  }
  const at = { entry: tested.entryPrice, exit: tested.exitPrice };
  const profit = () => profitOf(market.contract, trade.side, trade.volume, at.entry, at.exit);
  function walk(end: keyof typeof at, steps: Steps): void {
    for (const [cause, price] of steps) {
      const before = profit();
      at[end] = price;
      add(cause, profit() - before);
    }
  }

  walk('entry', entrySteps(live, tested, market));
  const shift = largestOf(parts) ?? 'other_data';
  const alike = exitSteps(live, tested, market, shift);
  const wasOff = market.wasOff(tested.closedAt) && tested.reason !== 'stop_loss' && tested.reason !== 'take_profit';
  const levelsMoved = live.ordered.stopLoss !== tested.stopLoss || live.ordered.takeProfit !== tested.takeProfit;
  const unlike: Explained =
    live.interference ??
    fills.entry.missed ??
    fills.exit.missed ??
    (wasOff ? OFF : null) ??
    (levelsMoved && shift !== 'other_data'
      ? { cause: shift, why: 'Its levels were counted from another entry price, so it ended at another time.' }
      : OTHER_EXIT);
  walk('exit', alike ?? [[unlike.cause, trade.exitPrice ?? trade.entryPrice]]);

  const scale = trade.volume / tested.volume;
  /** A charge at the live size. Where only its rounding differs, it is the live charge. */
  function resizedCharge(charge: 'commission' | 'swap'): Money {
    const amount = roundMoney(tested[charge] * scale);
    return scale !== 1 && Math.abs(trade[charge] - amount) <= rounding ? trade[charge] : amount;
  }
  const [commission, swap] = [resizedCharge('commission'), resizedCharge('swap')];
  add('commission', trade.commission - commission);
  add(alike ? 'swap' : unlike.cause, trade.swap - swap);
  if (scale !== 1) {
    const resized = profitOf(market.contract, trade.side, trade.volume, tested.entryPrice, tested.exitPrice);
    add(fills.entry.missed?.cause ?? 'size', resized + commission + swap - tested.net);
  }

  // More than rounding comes from the rate at which a profit was converted.
  const left = netOf(trade) - tested.net - sum(Object.values(parts), Number);
  add(Math.abs(left) <= rounding ? (largestOf(parts) ?? 'other') : 'other', left);
  return { parts, parted: alike ? null : unlike };
}
