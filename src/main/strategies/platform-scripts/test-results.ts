import { EquityRecord } from '#engine/backtest/equity-record';
import { reportOf } from '#engine/backtest/report';
import type { TestedTrade } from '#engine/backtest/trade-record';
import { at } from '#engine/bars';
import { balanceCurve } from '#engine/statistics/curves';
import { ratioOf } from '#engine/statistics/results';
import { twoPlaces, unlessNull } from '#engine/statistics/views';
import { isWeekday } from '#engine/wall-time';
import { UTC } from '#engine/zones';
import { formatMoney, sum } from '#shared/money';
import { DAY_MS, type EpochMs, type Money, midnightOf } from '#shared/units';
import { type TesterReport, unreadable } from './report';
import { tradesOf } from './report-trades';

/** The balance stands in for the equity, which a report does not list. A day is a weekday, or one with a deal. */
function daysOf(trades: TestedTrade[], deposit: Money, from: EpochMs, to: EpochMs) {
  const { time, value } = balanceCurve(trades, deposit);
  const bookings = Map.groupBy(time.keys(), (index) => midnightOf(at(time, index)));
  const entries = Map.groupBy(trades, ({ openedAt }) => midnightOf(openedAt));
  const record = new EquityRecord(from, deposit);
  const end = Math.max(to, (time.at(-1) ?? 0) + 1);
  let balance = deposit;
  for (let day = midnightOf(from); day < end; day += DAY_MS) {
    if (!isWeekday(day, UTC) && !bookings.has(day) && !entries.has(day)) continue;
    for (const index of bookings.get(day) ?? []) {
      balance = at(value, index);
      record.observe(at(time, index), balance, balance);
    }
    record.closeDay(day, day + DAY_MS - 1, balance, balance, entries.get(day)?.length ?? 0);
  }
  return { days: record.days, equity: record.curve() };
}

/** A backtest's results, worked out from the report's deals and checked against its last balance. */
export function resultsOf({ currency, deposit, deals, equityDrawdown, reported }: TesterReport, to: EpochMs) {
  const trades = tradesOf(deals);
  // Withdrawals and charges move the balance, and belong to no trade.
  const apart = sum(deals, ({ direction, profit, swap, commission }) => (direction ? 0 : profit + swap + commission));
  if (deposit.balance + sum(trades, ({ net }) => net) + apart !== (deals.at(-1) ?? deposit).balance) {
    throw unreadable('its trades do not add up to its last balance.');
  }

  const outcome = { trades, ...daysOf(trades, deposit.balance, deposit.time, to), ambiguousExits: 0, denials: [] };
  const report = reportOf(outcome, { balance: deposit.balance, contract: { currency } }, []);
  const { performance } = report.results;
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
