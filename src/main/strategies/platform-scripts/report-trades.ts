import type { TestedTrade } from '#engine/backtest/trade-record';
import { direction, opposite } from '#engine/market';
import { medianOf } from '#engine/statistics/intervals';
import { exactLots } from '#engine/steps';
import { toDecimals } from '#shared/format';
import { roundMoney, sum } from '#shared/money';
import type { Money } from '#shared/units';
import type { ReportDeal } from './report';

/** The comments that the tester gives to exits that the expert did not ask for. */
const ENDINGS: [RegExp, TestedTrade['reason']][] = [
  [/^sl \d/, 'stop_loss'],
  [/^tp \d/, 'take_profit'],
  [/^so[ :]/, 'stop_out'],
  [/^end of test/, 'end_of_test'],
];

/** An exit, with the parts of the entries that it closed. */
interface Round {
  exit: ReportDeal;
  parts: [ReportDeal, ...ReportDeal[]];
}

const endingOf = ({ comment }: ReportDeal) => ENDINGS.find(([pattern]) => pattern.test(comment))?.[1] ?? 'order';

/** The report names no positions. An exit takes the entry whose stop or target it names, and otherwise the oldest. */
function takeFrom(entries: ReportDeal[], exit: ReportDeal): ReportDeal[] {
  const level = Number(/^(?:sl|tp) (.+)/.exec(exit.comment)?.[1]);
  const parts: ReportDeal[] = [];
  for (let left = exit.volume; left > 0; ) {
    const entry = entries.find(({ stopLoss, takeProfit }) => stopLoss === level || takeProfit === level) ?? entries[0];
    if (!entry) break;
    const volume = Math.min(left, entry.volume);
    const commission = roundMoney((entry.commission * volume) / entry.volume);
    parts.push({ ...entry, volume, commission });
    entry.commission -= commission;
    entry.volume = exactLots(entry.volume - volume);
    left = exactLots(left - volume);
    if (entry.volume === 0) entries.splice(entries.indexOf(entry), 1);
  }
  return parts;
}

const volumeOf = (parts: ReportDeal[]) => exactLots(sum(parts, ({ volume }) => volume));

function roundsOf(deals: ReportDeal[]): Round[] {
  const open = new Map<string, ReportDeal[]>();
  const entriesOf = (key: string) => open.get(key) ?? (open.set(key, []).get(key) as []);
  const rounds: Round[] = [];
  for (const deal of deals) {
    const { symbol, side } = deal;
    const isExit = deal.direction.includes('out');
    const parts = isExit ? takeFrom(entriesOf(`${symbol}:${opposite(side)}`), deal) : [];
    const [first, ...rest] = parts;
    if (first) rounds.push({ exit: deal, parts: [first, ...rest] });
    if (!deal.direction.includes('in')) continue;
    const volume = exactLots(deal.volume - volumeOf(parts));
    entriesOf(`${symbol}:${side}`).push({ ...deal, volume, commission: isExit ? 0 : deal.commission });
  }
  return rounds;
}

/** What a lot makes on a price move of 1. The report does not say, so it is the median of what the trades show. */
function lotValueOf(rounds: Round[]): number | null {
  const values = rounds
    .map(
      ({ exit, parts }) =>
        exit.profit / sum(parts, ({ price, side, volume }) => (exit.price - price) * direction(side) * volume),
    )
    .filter((value) => value > 0 && Number.isFinite(value));
  return medianOf(values);
}

function tradeOf({ exit, parts }: Round, lotValue: number | null, isOnlySymbol: boolean): TestedTrade {
  const [{ side, time, price, stopLoss, takeProfit, balance, comment, digits }] = parts;
  const volume = volumeOf(parts);
  const entryCost = sum(parts, ({ commission }) => commission);
  const commission = entryCost + exit.commission;
  const toStops = sum(parts, (part) => Math.abs(part.price - (part.stopLoss ?? Number.NaN)) * part.volume);
  const risk: Money | null = lotValue && toStops ? roundMoney(toStops * lotValue) - commission : null;
  const entryPrice = price + sum(parts, (part) => (part.price - price) * part.volume) / volume;
  return {
    ...{ side, volume, stopLoss, takeProfit, entryCost, commission, risk, balance },
    openedAt: time,
    closedAt: exit.time,
    entryPrice: toDecimals(entryPrice, digits),
    exitPrice: exit.price,
    net: exit.profit + exit.swap + commission,
    swap: exit.swap,
    reason: endingOf(exit),
    note: isOnlySymbol ? comment : `${exit.symbol} ${comment}`.trim(),
  };
}

/** Each exit is a trade, as the report itself counts them. */
export function tradesOf(deals: ReportDeal[]): TestedTrade[] {
  const rounds = roundsOf(deals);
  const bySymbol = Map.groupBy(rounds, ({ exit }) => exit.symbol);
  const lotValues = new Map([...bySymbol].map(([symbol, own]) => [symbol, lotValueOf(own)]));
  return rounds.map((round) => tradeOf(round, lotValues.get(round.exit.symbol) ?? null, bySymbol.size === 1));
}
