import { rowsOf } from '#engine/bars';
import { type Move, moveOf, tickMove } from '#engine/fills/moves';
import { frontMonth } from '#engine/futures/expiry';
import { EXCHANGE_DAY } from '#engine/futures/hours';
import { digitsOfTick, futureSpec } from '#engine/futures/spec';
import { type Contract, pointOf, type Quote } from '#engine/market';
import { AppError, hasCode } from '#shared/errors';
import { contractName, contractNamed } from '#shared/futures/names';
import { ROOTS, rootNamed } from '#shared/futures/roots';
import { minorPerMajor } from '#shared/money';
import { type EpochMs, MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Clock } from '../../../platform/runtime/clock';
import type { Feed } from '../broker';
import { readBars } from './bars';
import { type Call, currencyCode, type Methods } from './protocol';
import { poll, type Watch } from './watch';

/** A PC's clock may be this far behind the exchange's. */
const MAX_SKEW_MS = 30 * SECOND_MS;
/** An instrument that has just been subscribed to has no price for a moment. */
const FIRST_TICK_MS = 2 * SECOND_MS;
const MAX_TAPE_SPAN_MS = 5 * MINUTE_MS;

export interface FeedNeeds {
  clock: Clock;
  currency(): string;
  /** Per contract, for entry and exit together. Null for the usual figure of each root. */
  commission(): number | null;
}

export function createFeed(watch: Watch, { clock, currency, commission }: FeedNeeds): Feed {
  const call: Call = async (...given) => watch.link().call(...given);
  const described = new Map<string, Methods['instrument']['result']>();
  const unquoted = new Set<string>();

  async function describe(instrument: string) {
    const found = described.get(instrument) ?? (await call('instrument', { instrument }));
    described.set(instrument, found);
    return found;
  }

  /** NinjaTrader knows thousands of instruments. These are the common futures, and whatever the account has traded. */
  async function symbols(): ReturnType<Feed['symbols']> {
    if (watch.offlineReason() !== null) await watch.look();
    const common = ROOTS.flatMap((root) =>
      [0, 1].map((ahead) => ({ ...root, name: contractName(root.root, frontMonth(root, clock.now(), ahead)) })),
    );
    const others = [...watch.instruments()].filter((name) => !common.some((each) => each.name === name));
    const read = await Promise.all(
      others.map((name) =>
        describe(name).then(
          (found) => ({ ...found, name }),
          () => [],
        ),
      ),
    );
    return [...common, ...read.flat()].map(({ name, description, tickSize }) => {
      return { name, description, digits: digitsOfTick(tickSize) };
    });
  }

  /** Tick and point value are NinjaTrader's own. Margin is left to the broker, whose rates differ from day to night. */
  async function contract(symbol: string): Promise<Contract> {
    const [terms, dated] = [await describe(symbol), contractNamed(symbol)];
    if (!dated || !terms.isFuture)
      throw new AppError('unknown_symbol', `${symbol} is no dated future, and only those are traded on NinjaTrader.`);
    const [quotedIn, own] = [currencyCode(terms.currency), currency()];
    if (quotedIn !== own)
      throw new AppError('unknown_symbol', `${symbol} is in ${quotedIn}, and the app cannot convert that to ${own}.`);
    const { description, tickSize, pointValue } = terms;
    const root = rootNamed(dated.root);
    const figures = { tickSize, pointValue, margin: 0, roundTurn: commission() ?? root?.roundTurn ?? 0 };
    const spec = futureSpec(symbol, { root: dated.root, description, ...root, ...figures }, dated.month);
    return { ...spec, profitCurrency: own, currency: own, minorPerMajor: minorPerMajor(own), rate: 1 };
  }

  async function quote(instrument: string): Promise<Quote> {
    const read = () => call('quote', { instrument });
    const tick = await poll(clock, unquoted.has(instrument) ? 0 : FIRST_TICK_MS, read, (found) => found !== null);
    // After a restart of NinjaTrader it is waited for again, but not on every call for one that has no data.
    if (tick) unquoted.delete(instrument);
    else unquoted.add(instrument);
    if (!tick) {
      const advice = 'See that its connection has live data for that exchange.';
      throw new AppError('unavailable', `NinjaTrader has no price for ${instrument}. ${advice}`);
    }
    const [time, bid, ask] = tick;
    // Believing it would make an old price look fresh.
    if (time - clock.now() > MAX_SKEW_MS) {
      const ahead = Math.round((time - clock.now()) / SECOND_MS);
      const advice = 'Correct this PC’s clock, or restart NinjaTrader if its time zone was changed.';
      throw new AppError('unavailable', `NinjaTrader’s prices are stamped ${ahead} s in the future. ${advice}`);
    }
    return { bid, ask, time: Math.min(time, clock.now()) };
  }

  const bars: Feed['bars'] = async (instrument, timeframe, query) => {
    const { tickSize } = await describe(instrument);
    const spread = Math.round(tickSize / pointOf({ digits: digitsOfTick(tickSize) }));
    return readBars({ call, now: clock.now(), instrument, spread }, timeframe, query);
  };

  const tape = async (instrument: string, after: EpochMs, until: EpochMs) =>
    (await call('tape', { instrument, after, until })).map(([time, bid, ask]) => tickMove({ time, bid, ask }));

  /** The add-on's own record of quotes for a short stretch. A long one is whole minutes, with quotes at its two ends. */
  async function recordedMoves(symbol: string, after: EpochMs, until: EpochMs): Promise<Move[]> {
    if (until - after <= MAX_TAPE_SPAN_MS) return tape(symbol, after, until);
    const from = Math.ceil(after / MINUTE_MS) * MINUTE_MS;
    const to = Math.floor(until / MINUTE_MS) * MINUTE_MS;
    const spec = await contract(symbol);
    const minutes = await bars(symbol, 'M1', { from, to, limit: (to - from) / MINUTE_MS, keep: 'first' });
    return [
      ...(await tape(symbol, after, from)),
      ...rowsOf(minutes).map((bar) => moveOf(bar, bar.time + MINUTE_MS, spec)),
      ...(await tape(symbol, to, until)),
    ];
  }

  return {
    kind: () => 'broker',
    now: clock.now,
    era: () => 'broker',
    zone: () => EXCHANGE_DAY,
    symbols,
    offers: (name) =>
      describe(name).then(
        ({ isFuture }) => isFuture,
        (error: unknown) => (hasCode(error, 'unknown_symbol') ? false : Promise.reject(error)),
      ),
    contract,
    quote,
    bars,
    async moves(symbol, after, until) {
      if (until <= after) return [];
      const moves = await recordedMoves(symbol, after, until);
      if (clock.now() - until >= MAX_SKEW_MS) return moves;
      // A quote can arrive after the stretch that its stamp falls in was read, so the present price ends each one.
      const { bid, ask } = await quote(symbol);
      return [...moves, tickMove({ time: until, bid, ask })];
    },
    subscribe: watch.subscribe,
  };
}
