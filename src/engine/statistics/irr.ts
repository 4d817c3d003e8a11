import { sum } from '#shared/money';
import { DAY_MS, type EpochMs, type Money, YEAR_MS } from '#shared/units';
import type { Booking } from './results';

/** A shorter time, raised to a year, gives figures of millions of percent. */
const LEAST_FOR_YEARLY_MS = 30 * DAY_MS;
/** The search is for the logarithm of the growth, outwards from none, so that of several rates it finds the mildest. */
const [FIRST_REACH, FURTHEST_REACH, HALVINGS] = [1 / 64, 32, 60];

/**
 * The internal rate of return: the steady growth at which what was paid in, less what was taken out, comes to `worth`
 * at `end`. It is given for the whole time since the first payment, and by the year. Null where no rate fits.
 */
export function internalReturn(payments: readonly Booking[], worth: Money, end: EpochMs) {
  const flows = payments.filter(({ amount }) => amount !== 0);
  const [first] = flows;
  if (!first || sum(flows, ({ time, amount }) => (time === first.time ? amount : 0)) <= 0) return null;
  const spanMs = end - first.time;
  const excess = (growth: number) =>
    sum(flows, ({ time, amount }) => amount * Math.exp(spanMs > 0 ? (growth * (end - time)) / spanMs : growth)) - worth;
  const rates = (growth: number) => ({
    whole: Math.expm1(growth),
    yearly: spanMs < LEAST_FOR_YEARLY_MS ? null : Math.expm1((growth * YEAR_MS) / spanMs),
  });

  const sign = Math.sign(excess(0));
  if (sign === 0) return rates(0);
  let [near, far] = [0, -sign * FIRST_REACH];
  while (Math.sign(excess(far)) === sign) {
    if (Math.abs(far) >= FURTHEST_REACH) return worth <= 0 && sign > 0 ? rates(Number.NEGATIVE_INFINITY) : null;
    [near, far] = [far, far * 2];
  }
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (near + far) / 2;
    if (Math.sign(excess(middle)) === sign) near = middle;
    else far = middle;
  }
  return rates(far);
}
