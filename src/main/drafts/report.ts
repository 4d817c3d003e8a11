import { parse } from 'node-html-parser';
import { balanceCurve, downsample } from '../../engine/statistics/curves';
import type { TradeResult } from '../../engine/statistics/results';
import { summarize } from '../../engine/statistics/summary';
import { performanceView, pointView } from '../../engine/statistics/views';
import { exactLots } from '../../engine/steps';
import type { TesterResult } from '../../shared/catalogue/drafts';
import { AppError } from '../../shared/errors';
import { roundMoney, sum, toMinor } from '../../shared/money';
import type { EpochMs, Lots, Money } from '../../shared/units';

const DEAL_COLUMNS = 13;
const STAMP = /^(\d{4})\.(\d\d)\.(\d\d) (\d\d:\d\d:\d\d)$/;
const CURVE_POINTS = 120;
const MAX_REPORT_CHARACTERS = 20_000_000;
/** Read where the terminal's language is English. Everything else is found by its place in the table. */
const REPORTED = ['History Quality', 'Bars', 'Ticks', 'Equity Drawdown Maximal'];

const unreadable = (why: string) => new AppError('bad_file', `The Strategy Tester’s report cannot be read: ${why}`);

function numberIn(cell = ''): number {
  const value = Number(cell.replace(/\s/g, ''));
  if (Number.isNaN(value)) throw unreadable(`"${cell.slice(0, 40)}" is not a number.`);
  return value;
}

function dealOf(cells: string[], currency: string) {
  const [stamp = '', , symbol, type, direction = '', volume, , , commission, swap, profit, balance] = cells;
  const money = (cell?: string) => toMinor(numberIn(cell), currency);
  return {
    time: Date.parse(stamp.replace(STAMP, '$1-$2-$3T$4Z')),
    symbol,
    isBuy: type === 'buy',
    direction,
    volume: numberIn(volume),
    commission: money(commission),
    result: money(swap) + money(profit),
    balance: money(balance),
  };
}

/** The report names no positions, so an exit is matched with the oldest entries on its side. Each exit is a trade. */
function tradesOf(deals: ReturnType<typeof dealOf>[]): TradeResult[] {
  const books = new Map<string, { time: EpochMs; volume: Lots; commission: Money }[]>();
  const bookOf = (key: string) => books.get(key) ?? (books.set(key, []).get(key) as []);
  const trades: TradeResult[] = [];
  for (const { time, symbol, isBuy, direction, volume, commission, result } of deals) {
    let left = volume;
    const isExit = direction.includes('out');
    if (isExit) {
      const entries = bookOf(`${symbol}:${!isBuy}`);
      const openedAt = entries[0]?.time ?? time;
      let entryCost = 0;
      for (let entry = entries[0]; entry && left > 0; entry = entries[0]) {
        const taken = Math.min(left, entry.volume);
        const share = roundMoney((entry.commission * taken) / entry.volume);
        entryCost += share;
        entry.commission -= share;
        entry.volume = exactLots(entry.volume - taken);
        left = exactLots(left - taken);
        if (entry.volume === 0) entries.shift();
      }
      trades.push({ openedAt, closedAt: time, net: result + commission + entryCost, entryCost, risk: null });
    }
    if (direction.includes('in'))
      bookOf(`${symbol}:${isBuy}`).push({ time, volume: left, commission: isExit ? 0 : commission });
  }
  return trades;
}

/** Works our own figures out from the report's deals, and checks them against its last balance. */
export function readReport(html: string, currency: string): Omit<TesterResult, 'revision'> {
  if (html.length > MAX_REPORT_CHARACTERS) throw unreadable('it has too many deals. Test a shorter period.');
  const rows = parse(html)
    .getElementsByTagName('tr')
    .map((row) => row.children.map((cell) => cell.text.trim()));
  const [deposit, ...deals] = rows
    .filter((cells) => cells.length === DEAL_COLUMNS && STAMP.test(cells[0] ?? ''))
    .map((cells) => dealOf(cells, currency));
  if (!deposit) throw unreadable('it has no deals, not even the deposit. The test did not start.');

  const trades = tradesOf(deals);
  // Withdrawals and charges move the balance, and belong to no trade.
  const apart = sum(deals, ({ direction, result, commission }) => (direction === '' ? result + commission : 0));
  if (deposit.balance + sum(trades, ({ net }) => net) + apart !== (deals.at(-1) ?? deposit).balance) {
    throw unreadable('its trades do not add up to its last balance.');
  }
  const cells = rows.flat();
  const reported = REPORTED.filter((label) => cells.includes(`${label}:`));
  return {
    currency,
    performance: performanceView(summarize(trades, deposit.balance), currency),
    balance_curve: downsample(balanceCurve(trades, deposit.balance), CURVE_POINTS).map((point) =>
      pointView(point, currency),
    ),
    reported: Object.fromEntries(reported.map((label) => [label, cells[cells.indexOf(`${label}:`) + 1] ?? ''])),
  };
}
