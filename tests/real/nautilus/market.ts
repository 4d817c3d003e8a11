import type { SymbolSpec } from '#engine/market';
import { bell, type Random } from '#engine/random';
import { MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Tick } from './scenario';

/** Early enough that no scenario reaches the night's swap, which NautilusTrader does not charge as a broker does. */
const START = Date.parse('2025-03-04T01:00:00Z');
export const TICKS = 300;

export interface Market {
  spec: SymbolSpec;
  anchor: number;
  spreadPoints: number;
}

/** The usual step from one tick to the next, in points. Plans measure their distances in these. */
export const stepOf = ({ spreadPoints }: Market) => Math.ceil(spreadPoints / 2);

/** A walk with runs and a changing spread. A gap is a pause, then a jump of up to 60 steps on a wide spread. */
export function ticksOf(market: Market, random: Random, gapChance: number): Tick[] {
  const scale = 10 ** market.spec.digits;
  let [time, bid, drift] = [START, Math.round(market.anchor * scale), 0];
  return Array.from({ length: TICKS }, (_, index) => {
    const gaps = random() < gapChance;
    if (index % 40 === 0) drift = bell(random) * 0.3;
    time += gaps ? 20 * MINUTE_MS : SECOND_MS;
    bid += Math.round(stepOf(market) * (gaps ? (random() - 0.5) * 120 : bell(random) + drift));
    const spread = Math.round(market.spreadPoints * (0.5 + random()) * (gaps ? 4 : 1));
    return [time, bid / scale, (bid + spread) / scale];
  });
}
