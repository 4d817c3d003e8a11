import { sum } from '#shared/money';
import type { EpochMs, Lots, Money } from '#shared/units';
import { type Holding, isPosition, type Order, type Position, type Target } from '../holdings';
import { type Contract, entryPrice, type Quote } from '../market';
import { underSharedStop } from '../netting';
import { ladderOf } from '../plans/ladder';
import { commissionOf, resultOf, riskOf } from '../pricing';
import { exactLots } from '../steps';
import { type Exposure, exposureOf, type RiskSnapshot } from './snapshot';

/** What else in its symbol bears on an entry. */
export interface Company {
  /** Ended before it is sent. */
  ending: Holding[];
  /** Other orders of its group. They count in full, since one may fill before it can be cancelled. */
  alternatives: Holding[];
  /** On a netting account: the rest of what is held on its side, with which it will share one stop. */
  beside: Holding[] | null;
  /** On a netting account: the rest of what is held on the other side, where an alternative will share a stop with it. */
  across: Holding[];
  /** It fills into a position among them at once. */
  joins: boolean;
}

/** New exposure, or a change that raises the risk of the exposure with the ticket `replaces`. */
export interface Entry {
  contract: Contract;
  quote: Quote;
  /** The trade as it would be held. */
  held: Holding | Position;
  replaces: string | null;
  /** Its targets before the last. */
  targets?: Target[];
  company?: Company;
}

export function holdingOfOrder(order: Order, quote: Quote): Holding {
  const { symbol, side, volume, stopLoss, takeProfit } = order;
  const price = order.price ?? entryPrice(side, quote);
  return { ticket: '', tag: null, symbol, side, volume, price, stopLoss, takeProfit, time: quote.time };
}

export const newEntry = (contract: Contract, order: Order, quote: Quote): Entry => ({
  contract,
  quote,
  held: holdingOfOrder(order, quote),
  replaces: null,
});

/** What an entry's account holds in its symbol, with the tickets that it ends first and those of its group. */
export interface Setting {
  holdings: readonly Holding[];
  netting: boolean;
  ending: readonly string[];
  grouped: readonly string[];
  /** The orders of its group that are still to be sent. */
  unsent: readonly Holding[];
}

export function companyOf(order: Pick<Order, 'side' | 'type'>, setting: Setting): Company {
  const { holdings, netting, ending, grouped, unsent } = setting;
  const staying = holdings.filter(({ ticket }) => !ending.includes(ticket));
  const others = staying.filter(({ ticket }) => !grouped.includes(ticket));
  const alternatives = [...staying.filter(({ ticket }) => grouped.includes(ticket)), ...unsent];
  const isAcross = ({ side }: Holding) => side !== order.side;
  const beside = netting ? others.filter((held) => !isAcross(held)) : null;
  return {
    ending: holdings.filter(({ ticket }) => ending.includes(ticket)),
    alternatives,
    beside,
    across: netting && alternatives.some(isAcross) ? others.filter(isAcross) : [],
    joins: order.type === 'market' && (beside?.some(isPosition) ?? false),
  };
}

/** The entry and what stays beside it, each under the stop that it may end up with. */
function asHeld({ held, company }: Entry): Holding[] {
  if (!company) return [held];
  const { beside, across, alternatives, joins } = company;
  if (!beside) return [held, ...alternatives];
  const joined = beside.map((other) => (joins && isPosition(other) ? { ...other, stopLoss: held.stopLoss } : other));
  return underSharedStop([held, ...joined, ...alternatives, ...across]);
}

/** From the entry price to the stop. For an addition to a net position, it is the whole position's. */
export function riskOfEntry({ contract, held, company }: Entry, volume: Lots = held.volume): Money | null {
  const { side, price, stopLoss } = held;
  if (stopLoss === null) return null;
  if (!company?.beside) return riskOf(contract, side, volume, price, stopLoss);
  const resultAt = (part: Holding) => resultOf(contract, side, part.volume, part.price, stopLoss);
  // An order that would gain at this stop has not filled by then.
  const others = sum(company.beside, (part) => (isPosition(part) ? resultAt(part) : Math.min(0, resultAt(part))));
  return Math.max(0, -(resultAt({ ...held, volume }) + others));
}

/** With every target met. A remainder that has no target counts for nothing. */
export function rewardOfEntry({ contract, held, targets = [], company }: Entry): Money | null {
  if (held.takeProfit === null && targets.length === 0) return null;
  const whole = [held, ...(company?.beside?.filter(isPosition) ?? [])];
  const volume = exactLots(sum(whole, (part) => part.volume));
  const price = whole.length === 1 ? held.price : sum(whole, (part) => part.price * part.volume) / volume;
  const ladder = ladderOf(targets, volume, contract);
  const last = { price: held.takeProfit ?? price, volume: ladder.at(-1)?.leaves ?? volume };
  return sum([...ladder, last], (rung) => resultOf(contract, held.side, rung.volume, price, rung.price));
}

export function exposureOfEntry(entry: Entry, time: EpochMs, volume: Lots = entry.held.volume): Exposure {
  const [held = entry.held] = asHeld(entry);
  return exposureOf(entry.contract, { ...held, volume }, time);
}

/** The account as the entry will find it, with what it ends closed, and its company counted. */
export function asEntryFinds(snapshot: RiskSnapshot, entry: Entry): RiskSnapshot {
  const { contract, company } = entry;
  if (!company) return snapshot;
  const [, ...others] = asHeld(entry);
  const isCompany = ({ ticket }: Exposure) => [...company.ending, ...others].some((held) => held.ticket === ticket);
  const counted = others.map((held) => ({
    ...exposureOf(contract, held, snapshot.time),
    foreign: !company.joins && snapshot.exposures.some(({ ticket, foreign }) => foreign && ticket === held.ticket),
  }));
  const costs = sum(company.ending.filter(isPosition), ({ volume }) => commissionOf(contract, volume));
  const exposures = [...snapshot.exposures.filter((exposure) => !isCompany(exposure)), ...counted];
  return { ...snapshot, equity: snapshot.equity - costs, exposures };
}
