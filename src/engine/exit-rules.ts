import type { ExitRules } from '#shared/exit-rules';
import type { Side } from '#shared/trading';
import type { Lots, Price } from '#shared/units';
import { direction, exitPrice, type Quote, type SymbolSpec } from './market';
import { checkPositionLevels } from './order-rules';
import { exactLots, floorToStep, snapPrice } from './steps';

export interface ManagedTrade {
  side: Side;
  entry: Price;
  /** The stop that was approved with the entry. Its distance is one R. */
  firstStop: Price;
  firstVolume: Lots;
  stop: Price | null;
  volume: Lots;
}

/** A trailing stop moves in steps of this share of its distance, so that a broker is not asked at every tick. */
const TRAIL_STEP = 0.1;
const NOISE = 1e-9;

const oneR = ({ entry, firstStop }: ManagedTrade) => Math.abs(entry - firstStop);

const hasGained = (r: number, trade: ManagedTrade, quote: Quote) =>
  ((exitPrice(trade.side, quote) - trade.entry) * direction(trade.side)) / oneR(trade) >= r - NOISE;

/** The stop that the rules call for now. It is only ever tighter than the present one, and null when there is none. */
export function stopCalledFor(rules: ExitRules, trade: ManagedTrade, spec: SymbolSpec, quote: Quote): Price | null {
  const { break_even_at_r: breakEvenAt, trail_distance_r: trail } = rules;
  const sign = direction(trade.side);
  const gainOver = (stop: Price) => (stop - (trade.stop ?? trade.firstStop)) * sign;
  const candidates: Price[] = [];
  if (breakEvenAt !== undefined && hasGained(breakEvenAt, trade, quote)) candidates.push(snapPrice(trade.entry, spec));
  if (trail !== undefined) {
    const trailed = snapPrice(exitPrice(trade.side, quote) - sign * trail * oneR(trade), spec);
    if (gainOver(trailed) >= trail * oneR(trade) * TRAIL_STEP - NOISE) candidates.push(trailed);
  }
  const accepted = (stopLoss: Price) =>
    checkPositionLevels(spec, trade.side, { stopLoss, takeProfit: null }, quote).length === 0;
  return (
    candidates.filter((stop) => gainOver(stop) > 0 && accepted(stop)).sort((a, b) => gainOver(b) - gainOver(a))[0] ??
    null
  );
}

export const partialVolume = (rules: ExitRules, volume: Lots, spec: SymbolSpec): Lots =>
  floorToStep((volume * (rules.partial_exit_percent ?? 50)) / 100, spec.volumeStep);

/** The volume to take off now. A trade that has been reduced already, by this rule or any other way, is left alone. */
export function partialCalledFor(rules: ExitRules, trade: ManagedTrade, spec: SymbolSpec, quote: Quote): Lots | null {
  if (rules.partial_exit_at_r === undefined || trade.volume < trade.firstVolume) return null;
  const volume = partialVolume(rules, trade.firstVolume, spec);
  const possible = Math.min(volume, exactLots(trade.volume - volume)) >= spec.volumeMin;
  return possible && hasGained(rules.partial_exit_at_r, trade, quote) ? volume : null;
}
