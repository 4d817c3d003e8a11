import type { ShadowEnding } from '#shared/catalogue/statistics';
import { DAY_MS, type EpochMs, type Money } from '#shared/units';
import { PlanRecord } from '../backtest/plan-record';
import { draftChange } from '../drafting/change';
import type { PlannedEntry } from '../drafting/plan';
import { type Book, closePosition, newBook } from '../fills/book';
import { execute } from '../fills/instructions';
import { applyMove, type Move } from '../fills/moves';
import { holdingsOf, type Order } from '../holdings';
import type { Contract, Quote } from '../market';
import { partTargets } from '../plans/ladder';
import { oneROf } from '../plans/progress';
import { riskOf } from '../pricing';
import { snapPrice } from '../steps';

/** After this long, an entry that has not ended by its plan is closed at the market. */
export const SHADOW_LIFE_MS = 14 * DAY_MS;

/** So much that margin never decides a shadow's end. */
const DEEP_POCKETS = 2 ** 50;

export interface ShadowResult {
  ending: ShadowEnding;
  net: Money;
  /** Of the entry that filled. */
  risk?: Money;
}

/** A book that holds one request's entries and nothing else. */
export interface ShadowRun {
  book: Book;
  contract: Contract;
  plans: PlanRecord;
  orders: Map<string | null, Order>;
  risk?: Money;
}

/** The entries are alternatives, so the first deal is the only fill. */
function noteFill(run: ShadowRun): void {
  const [deal] = run.book.deals;
  const order = deal && run.orders.get(deal.ticket);
  if (!deal || !order) return;
  run.orders.clear();
  run.plans.filled(deal, deal.volume, oneROf(order.side, deal.price, order.stopLoss));
  if (order.stopLoss !== null) run.risk = riskOf(run.contract, order.side, deal.volume, deal.price, order.stopLoss);
}

/** Places the entries at the quote at which they were proposed, as on a broker that holds all of a plan's orders. */
export function openShadow(
  entries: readonly Omit<PlannedEntry, 'group'>[],
  contract: Contract,
  quote: Quote,
  time: EpochMs,
) {
  const run: ShadowRun = { book: newBook(DEEP_POCKETS), contract, plans: new PlanRecord(), orders: new Map() };
  for (const { order, rules, cancelAt } of entries) {
    const held = { ...order, group: 'all', targets: partTargets(rules), ...(cancelAt && { cancelAt }) };
    const result = execute(run.book, held, { contract, quote, time, tag: null });
    if (result.outcome === 'refused') continue;
    run.orders.set(result.ticket, order);
    run.plans.expect(result.ticket, { rules });
  }
  noteFill(run);
  return run;
}

function resultOf({ book: { deals, balance }, risk }: ShadowRun, otherwise: ShadowEnding): ShadowResult {
  const reason = deals.at(-1)?.reason;
  const met = reason === 'stop_loss' || reason === 'take_profit' ? reason : otherwise;
  return { ending: deals.length === 0 ? 'never_filled' : met, net: balance - DEEP_POCKETS, ...(risk && { risk }) };
}

function runRules({ book, contract, plans }: ShadowRun, { close, spread, end: time }: Move): void {
  const moment = { contract, quote: { bid: close, ask: snapPrice(close + spread, contract), time }, time, tag: null };
  for (const wish of plans.due(book, moment)) {
    const { changes } = draftChange(wish, holdingsOf(book, wish.trade_id), { market: moment, lenient: true });
    for (const { instruction } of changes) execute(book, instruction, moment);
  }
}

/** Null while an order or the position is still there. */
export function followShadow(run: ShadowRun, moves: readonly Move[]): ShadowResult | null {
  const { book, contract, plans } = run;
  for (const move of moves) {
    applyMove(book, contract, move);
    noteFill(run);
    if (!plans.isIdle) runRules(run, move);
  }
  return book.positions.length + book.orders.length === 0 ? resultOf(run, 'time_limit') : null;
}

/** Ends it at the last price that it met. */
export function closeShadow(run: ShadowRun, ending: 'time_limit' | 'prices_ended'): ShadowResult {
  for (const position of run.book.positions) {
    const { volume, currentPrice: price, time } = position;
    closePosition(run.book, run.contract, position, { volume, price, time, reason: 'other', tag: null });
  }
  return resultOf(run, ending);
}
