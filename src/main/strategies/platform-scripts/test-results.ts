import { reportOf } from '#engine/backtest/report';
import { netOf } from '#engine/holdings';
import { ratioOf } from '#engine/statistics/results';
import { summarizeAsMetaTrader } from '#engine/statistics/summary';
import { performanceView, twoPlaces, unlessNull } from '#engine/statistics/views';
import { formatMoney, sum } from '#shared/money';
import type { EpochMs } from '#shared/units';
import { daysOf } from './balance-days';
import { type TesterReport, unreadable } from './report';
import { tradesOf } from './report-trades';

/** A backtest's results, worked out from the report's deals and checked against its last balance. */
export function resultsOf({ currency, deposit, deals, equityDrawdown, reported }: TesterReport, to: EpochMs) {
  const trades = tradesOf(deals);
  // Withdrawals and charges move the balance, and belong to no trade.
  const apart = sum(deals, (deal) => (deal.direction ? 0 : netOf(deal)));
  if (deposit.balance + sum(trades, ({ net }) => net) + apart !== (deals.at(-1) ?? deposit).balance) {
    throw unreadable('its trades do not add up to its last balance.');
  }

  const outcome = { trades, ...daysOf(trades, deposit.balance, deposit.time, to), ambiguousExits: 0, denials: [] };
  const report = reportOf(outcome, { balance: deposit.balance, contract: { currency } }, []);
  const performance = performanceView(summarizeAsMetaTrader(trades, deposit.balance, outcome.equity), currency);
  report.results.performance = performance;
  performance.equity_drawdown = equityDrawdown;
  if (equityDrawdown) {
    performance.recovery_factor = unlessNull(ratioOf(performance.net_pnl, equityDrawdown.maximal), twoPlaces);
  }
  report.results.reported = reported;

  const lots = sum(trades, ({ volume }) => volume);
  return {
    report,
    digits: deals.reduce((most, { digits }) => Math.max(most, digits), 0),
    commissionPerLot: twoPlaces(ratioOf(-report.results.commission, 2 * lots) ?? 0),
    notes: apart === 0 ? [] : [`Withdrawals and charges of ${formatMoney(apart, currency)} are in no figure here.`],
  };
}
