import type { Coverage } from './catalogue/backtests';

/** Brokers differ, so a test may pay less than its symbol's own costs. Below this share, it is as good as free. */
const LEAST_PERCENT = 50;

/** Says so where a test paid too little for its results to count. */
export function underpaymentIn({ costs_paid_percent: paid = 100 }: Coverage): string | null {
  return paid < LEAST_PERCENT
    ? `The test paid only ${paid}% of a symbol’s own spread and commission, which flatters its results. A test that leaves both empty pays them in full.`
    : null;
}
