import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { rowsOf } from '#engine/bars';
import { type Move, moveOf, tickMove } from '#engine/fills/moves';
import type { Quote } from '#engine/market';
import { AppError } from '#shared/errors';
import { type EpochMs, MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Clock } from '../../../platform/runtime/clock';
import type { Feed } from '../broker';
import { brokerNamesFor } from '../symbol-names';
import { createBarCache, type Shelf } from './bar-cache';
import { readContract } from './contracts';
import { ifNotReady } from './failures';
import type { Link } from './link';
import type { Desk } from './reader';
import type { ExchangeRate } from './swaps';

const SYMBOLS_KEPT_MS = 5 * MINUTE_MS;
const CONTRACT_KEPT_MS = 5 * SECOND_MS;
const MOST_KEPT = 1000;
/** A PC's clock may be this far behind the broker's. */
export const MAX_SKEW_MS = 30 * SECOND_MS;
const MAX_TICK_SPAN_MS = 15 * MINUTE_MS;
const FIRST_TICK_WAIT_MS = 300;

export interface FeedNeeds {
  shelf(): Shelf;
  /** Per lot, for entry and exit together. MetaTrader does not publish it. */
  commission(): number;
  onDoubt(symbol: string, doubt: string): void;
  onUnknownSwap?(symbol: string, why: string): void;
}

/** Keeps each key's answer for a while, and a failure not at all. */
const kept = <T>(clock: Clock, ttl: number, read: (key: string) => Promise<T>) => {
  const answers = new LRUCache<string, Promise<T>>({
    max: MOST_KEPT,
    ttl,
    ttlResolution: 0,
    perf: clock,
    memoMethod(key) {
      const answer = read(key);
      answer.catch(() => answers.delete(key));
      return answer;
    },
  });
  return answers;
};

export function createFeed(
  desk: Desk,
  link: Pick<Link, 'download' | 'subscribe'>,
  { shelf, commission, onDoubt, onUnknownSwap }: FeedNeeds,
) {
  const { call, clock, zone } = desk;
  const readBars = createBarCache({ ...desk, call: link.download }, shelf);
  const symbols = kept(clock, SYMBOLS_KEPT_MS, async () => {
    const listed = await call('symbols', {});
    if (listed.length === 0) throw new AppError('unavailable', 'The terminal has not loaded its symbols yet.');
    return listed;
  });

  async function listing(symbol: string) {
    const found = (await symbols.memo('all')).find(({ name }) => name === symbol);
    if (!found) throw new AppError('unknown_symbol', `The broker has no symbol "${symbol}". Call list_symbols.`);
    return found;
  }

  async function tickOf(name: string) {
    const tick = await call('tick', { name });
    // A symbol that has just been added to Market Watch has no price for a moment.
    return tick.bid ? tick : sleep(FIRST_TICK_WAIT_MS).then(() => call('tick', { name }));
  }

  const exchange: ExchangeRate = async (from, to) => {
    const names = (await symbols.memo('all')).map(({ name }) => name);
    const [direct] = brokerNamesFor(from + to, names);
    const [pair] = direct ? [direct] : brokerNamesFor(to + from, names);
    const tick = pair === undefined ? null : await tickOf(pair).catch(ifNotReady(null));
    if (!tick?.bid) return null;
    return direct ? tick.bid : 1 / tick.bid;
  };

  const contracts = kept(clock, CONTRACT_KEPT_MS, async (symbol) => {
    await listing(symbol);
    const { contract, doubt } = await readContract(call, symbol, desk.currency(), commission(), exchange);
    if (doubt) onDoubt(symbol, doubt);
    if (contract.swapDoubt) onUnknownSwap?.(symbol, contract.swapDoubt);
    return contract;
  });

  async function quote(name: string): Promise<Quote> {
    await listing(name);
    const tick = await tickOf(name);
    if (!tick.bid || !tick.ask) throw new AppError('unavailable', `The broker has sent no price for ${name} yet.`);
    const time = zone().toUtc(tick.time_msc);
    // Believing it would make an old price look fresh.
    if (time - clock.now() > MAX_SKEW_MS) {
      throw new AppError(
        'unavailable',
        `The broker’s prices are stamped ${Math.round((time - clock.now()) / SECOND_MS)} s in the future. ` +
          `Correct the account’s time zone (${zone().name}) in Accounts, or this PC’s clock.`,
      );
    }
    return { bid: tick.bid, ask: tick.ask, time: Math.min(time, clock.now()) };
  }

  const bars: Feed['bars'] = async (symbol, timeframe, query) =>
    readBars(symbol, (await listing(symbol)).digits, timeframe, query);

  async function tickMoves(name: string, after: EpochMs, until: EpochMs): Promise<Move[]> {
    const seconds = (time: EpochMs) => Math.floor(zone().toWall(time) / SECOND_MS);
    const ticks = await link.download('ticks', { name, start: seconds(after), end: seconds(until) + 1 });
    return ticks
      .map(([wall, bid, ask]) => tickMove({ bid, ask, time: zone().toUtc(wall) }))
      .filter(({ time, open }) => open > 0 && time > after && time <= until);
  }

  /** Ticks for a short stretch. A long one is whole minutes, with ticks at its two ends. */
  async function recordedMoves(symbol: string, after: EpochMs, until: EpochMs): Promise<Move[]> {
    if (until - after <= MAX_TICK_SPAN_MS) return tickMoves(symbol, after, until);
    const from = Math.ceil(after / MINUTE_MS) * MINUTE_MS;
    const to = Math.floor(until / MINUTE_MS) * MINUTE_MS;
    const contract = await contracts.memo(symbol);
    const minutes = await bars(symbol, 'M1', { from, to, limit: (to - from) / MINUTE_MS, keep: 'first' });
    return [
      ...(await tickMoves(symbol, after, from)),
      ...rowsOf(minutes).map((bar) => moveOf(bar, bar.time + MINUTE_MS, contract)),
      ...(await tickMoves(symbol, to, until)),
    ];
  }

  const feed: Feed = {
    kind: () => 'broker',
    now: clock.now,
    era: () => 'broker',
    zone,
    symbols: () => symbols.memo('all'),
    contract: (symbol) => contracts.memo(symbol),
    quote,
    bars,
    async moves(symbol, after, until) {
      if (until <= after) return [];
      const moves = await recordedMoves(symbol, after, until);
      // A tick can arrive after the stretch that its stamp falls in was read, so the present price ends each one.
      const isPresent = clock.now() - until < MAX_SKEW_MS;
      return isPresent ? [...moves, tickMove({ ...(await quote(symbol)), time: until })] : moves;
    },
    subscribe: link.subscribe,
  };
  return { feed, forgetContracts: () => contracts.clear() };
}
