import type { ParamValues } from '#shared/catalogue/strategies';
import type { Timeframe } from '#shared/timeframes';
import type { EpochMs, Money } from '#shared/units';
import { type Bars, concatBars, NO_BARS, sliceBars } from '../bars';
import type { Wish } from '../drafting/wish';
import type { Holding } from '../holdings';
import type { Contract, Quote } from '../market';
import type { Definition } from './definition';
import type { Frame } from './frame';
import { type Charts, Runtime } from './runtime';
import type { Desk } from './trade';

/** Indicators are computed afresh at each bar, so the oldest bars are let go. */
const MAX_KEPT_BARS = 20_000;

/** A venue at one moment, with only the deployment's own positions and orders. */
export interface Standing {
  contract: Contract;
  quote: Quote;
  balance: Money;
  equity: Money;
  positions: Holding[];
  orders: Holding[];
}

function append(frame: Frame, newer: Bars): void {
  if (newer.time.length === 0) return;
  const all = concatBars([frame.bars, newer]);
  const dropped = Math.max(0, Math.min(frame.cursor, all.time.length - MAX_KEPT_BARS));
  frame.replace(sliceBars(all, dropped), dropped);
}

/** What is still to be done of a wish whose entry is skipped: the trades that it would have ended first. */
export function withoutEntry(wish: Wish, { positions, orders }: Pick<Standing, 'positions' | 'orders'>): Wish[] {
  if ('change' in wish) return [wish];
  const { flatten_first, replaces } = wish.entry;
  const end = (action: 'cancel' | 'close', held: Holding[]): Wish[] =>
    held.flatMap(({ ticket }) =>
      flatten_first || ticket === replaces ? { change: { action, trade_id: ticket } } : [],
    );
  return [...end('cancel', orders), ...end('close', positions)];
}

/** A strategy that is fed bars as they close. `charts` is its warm-up, on which it does not run. */
export function startLive(definition: Definition, params: ParamValues, charts: Charts, first: Standing) {
  let standing = first;
  const desk = {
    contract: first.contract,
    time: first.quote.time as EpochMs,
    version: 0,
    positions: first.positions,
    orders: first.orders,
    quote: () => standing.quote,
    balance: () => standing.balance,
    equity: () => standing.equity,
  } satisfies Desk;
  const runtime = new Runtime(definition, params, charts, desk);
  runtime.main.cursor = charts.bars.time.length - 1;

  return {
    runtime,
    /** Runs on each new bar. Entries are kept from the last alone: a signal that was missed is not chased. */
    feed(closed: Partial<Record<Timeframe, Bars>>, now: Standing): Wish[] {
      standing = now;
      const { contract, positions, orders } = now;
      Object.assign(desk, { contract, positions, orders, version: desk.version + 1 });
      const { main, others } = runtime;
      for (const frame of [main, ...others]) append(frame, closed[frame.timeframe] ?? NO_BARS);

      const wishes: Wish[] = [];
      const last = main.bars.time.length - 1;
      for (let index = main.cursor + 1; index <= last; index++) {
        desk.time = main.closeOf(index);
        const asked = runtime.step(index) ?? [];
        wishes.push(...(index === last ? asked : asked.flatMap((wish) => withoutEntry(wish, now))));
      }
      return wishes;
    },
  };
}
