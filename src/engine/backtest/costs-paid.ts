import type { SymbolSettings } from '#shared/catalogue/backtests';
import { sum } from '#shared/money';
import type { Bars } from '../bars';
import { type Contract, pointOf } from '../market';
import { valueOfDistance } from '../pricing';

/**
 * The spread and commission that were entered, as a percentage of the symbol's own. `assumedSpread` is for bars that have
 * none. Slippage is left out, since a strategy of limit orders never pays it.
 */
export function costsPaidPercent(
  contract: Contract,
  { spread_points: spread, commission_per_lot: commission }: SymbolSettings,
  bars: readonly Bars[],
  assumedSpread: number,
): number {
  if (spread === null && commission >= contract.commissionPerLot) return 100;
  const points = sum(bars, (part) => part.spread.reduce((total, each) => total + each, 0));
  const ownSpread = points / sum(bars, ({ time }) => time.length) || assumedSpread;
  const price = bars.findLast(({ time }) => time.length > 0)?.close.at(-1) ?? 1;
  const costAt = (spreadPoints: number, perLot: number) =>
    valueOfDistance(contract, spreadPoints * pointOf(contract), 1, price) + 2 * perLot * contract.minorPerMajor;
  const share = costAt(spread ?? ownSpread, commission) / costAt(ownSpread, contract.commissionPerLot);
  return Math.min(100, Math.floor(share * 100));
}
