import { toFigures } from '#shared/format';
import { type Bars, sliceBars } from '../bars';
import { sma, trueRange } from '../indicators/kernels';

const PERIOD = 14;

/** The first bar only gives the second its previous close. */
export const ATR_BARS = PERIOD + 1;

/** MetaTrader's ATR at the last of these closed bars. Null when they are too few, or have no range. */
export function lastAtr(closed: Bars): number | null {
  const range = closed.time.length < ATR_BARS ? 0 : sma(trueRange(sliceBars(closed, -ATR_BARS)), PERIOD).at(-1);
  return range ? toFigures(range, 10) : null;
}
