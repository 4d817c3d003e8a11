import type { ExitPlan } from '#shared/exit-rules';
import type { Price } from '#shared/units';
import { direction, exitPrice, type Quote, type SymbolSpec } from '../market';
import { checkPositionLevels } from '../order-rules';
import { snapPrice } from '../steps';
import { hasGained, type Progress } from './progress';

/** A trailing stop moves in steps of this share of its distance, so that a broker is not asked at every tick. */
const TRAIL_STEP = 0.1;
const NOISE = 1e-9;

export const breakEvenLevel = (rules: ExitPlan, trade: Pick<Progress, 'side' | 'entry' | 'oneR'>): number =>
  trade.entry + (rules.break_even_offset_r ?? 0) * (trade.oneR ?? 0) * direction(trade.side);

function trailDistance({ trail_distance_r: inR, trail_distance_atr: inAtr, atr }: ExitPlan, { oneR }: Progress) {
  return inR === undefined ? (inAtr ?? 0) * (atr ?? 0) : inR * (oneR ?? 0);
}

/** The stop that the rules call for now. It is only ever tighter than the present one, and null when there is none. */
export function stopCalledFor(rules: ExitPlan, trade: Progress, spec: SymbolSpec, quote: Quote): Price | null {
  const { side, stop: present } = trade;
  if (present === null) return null;
  const { break_even_at_r: breakEvenAt, trail_start_r: trailFrom } = rules;
  const gainOver = (stop: Price) => (stop - present) * direction(side);
  const candidates: Price[] = [];
  if (breakEvenAt !== undefined && hasGained(breakEvenAt, trade, quote))
    candidates.push(snapPrice(breakEvenLevel(rules, trade), spec));
  const trail = trailDistance(rules, trade);
  if (trail > 0 && (trailFrom === undefined || hasGained(trailFrom, trade, quote))) {
    const trailed = snapPrice(exitPrice(side, quote) - direction(side) * trail, spec);
    if (gainOver(trailed) >= trail * TRAIL_STEP - NOISE) candidates.push(trailed);
  }
  const accepted = (stopLoss: Price) =>
    checkPositionLevels(spec, side, { stopLoss, takeProfit: null }, quote).length === 0;
  return (
    candidates.filter((stop) => gainOver(stop) > 0 && accepted(stop)).sort((a, b) => gainOver(b) - gainOver(a))[0] ??
    null
  );
}
