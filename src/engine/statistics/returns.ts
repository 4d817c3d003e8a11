import { DAY_MS } from '#shared/units';
import { at } from '../bars';
import type { Curve } from './curves';
import { deviationOf, meanOf } from './intervals';

const DAYS_A_YEAR = 365;

/** One return for each calendar day (UTC) from the curve's first to its last. Empty once the money is gone. */
function dailyReturns({ time, value }: Curve): number[] {
  if (time.length === 0) return [];
  const dayOf = (index: number) => Math.floor(at(time, index) / DAY_MS) - Math.floor(at(time, 0) / DAY_MS);
  const returns = new Array<number>(dayOf(time.length - 1) + 1).fill(0);
  let previous = at(value, 0);
  for (let index = 0; index < time.length; index++) {
    if (index + 1 < time.length && dayOf(index + 1) === dayOf(index)) continue;
    if (previous <= 0) return [];
    returns[dayOf(index)] = at(value, index) / previous - 1;
    previous = at(value, index);
  }
  return returns;
}

/** Annualised from daily returns, with a risk-free rate of zero. */
export function riskAdjustedReturns(curve: Curve): { sharpe: number | null; sortino: number | null } {
  const returns = dailyReturns(curve);
  const yearly = (meanOf(returns) ?? 0) * Math.sqrt(DAYS_A_YEAR);
  const deviation = deviationOf(returns);
  const downside = Math.sqrt(meanOf(returns.map((day) => Math.min(0, day) ** 2)) ?? 0);
  return {
    sharpe: deviation ? yearly / deviation : null,
    sortino: deviation && downside ? yearly / downside : null,
  };
}
