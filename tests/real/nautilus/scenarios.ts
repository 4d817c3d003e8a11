import { direction, opposite } from '#engine/market';
import { type Random, seededRandom, seedOf } from '#engine/random';
import { type OrderType, SIDES, type Side } from '#shared/trading';
import { MINUTE_MS, toIso } from '#shared/units';
import { PRACTICE_SYMBOLS } from '../../../src/main/markets/brokers/practice/specs';
import { type Market, stepOf, TICKS, ticksOf } from './market';
import type { Entry, Scenario, Step, Tick } from './scenario';

const MARKETS = PRACTICE_SYMBOLS.filter(({ spec }) => ['EURUSD', 'XAUUSD', 'US500'].includes(spec.name));
const PENDING = ['stop', 'limit', 'stop_limit'] as const;
const LADDERS = [
  [50, 50],
  [33, 33, 34],
  [40, 30],
  [25, 25, 25],
  [20, 20, 20, 20, 20],
];

/** Makes up what a trader might ask for. It sees the quote of the moment, and never a fill. */
class Trader {
  constructor(
    readonly random: Random,
    readonly market: Market,
    readonly ticks: Tick[],
  ) {}

  whole = (least: number, most: number) => least + Math.floor(this.random() * (most - least + 1));
  pick = <Item>(items: readonly Item[]) => items[this.whole(0, items.length - 1)] as Item;
  rounded = (price: number) => Number(price.toFixed(this.market.spec.digits));
  lots = () => Number((this.whole(20, 150) * this.market.spec.volumeStep).toFixed(2));

  /** So many usual steps, in whole pips. */
  distance(least: number, most: number): number {
    const points = Math.ceil((this.whole(least, most) * stepOf(this.market)) / 10) * 10;
    return this.rounded(points * this.market.spec.tickSize);
  }

  /** A price beyond the quote: above the ask (1) or below the bid (-1). */
  beyond(tick: number, way: number, distance: number): number {
    const [, bid, ask] = this.ticks[tick] as Tick;
    return this.rounded((way > 0 ? ask : bid) + distance * way);
  }

  /** A stop-limit's limit is either a pullback, as in MetaTrader, or a cap on slippage. */
  pending(tick: number, side: Side, order_type: (typeof PENDING)[number]) {
    const price = this.beyond(tick, direction(side) * (order_type === 'limit' ? -1 : 1), this.distance(2, 14));
    if (order_type !== 'stop_limit') return { side, order_type, price };
    return { side, order_type, price, limit_price: this.rounded(price + this.pick([1, -1]) * this.distance(1, 4)) };
  }

  exits(laddered: boolean): Partial<Entry> {
    const stop_distance = this.distance(13, 30);
    if (!laddered) return { stop_distance, take_profit_distance: this.distance(10, 45) };
    const apart = this.pick([3, 5]);
    const targets = this.pick(LADDERS).map((percent, index) => ({ percent, at_r: ((index + 1) * apart) / 10 }));
    return { stop_distance, targets };
  }

  enter(tick: number, side: Side, type: OrderType, more: Partial<Entry> = {}, laddered = this.random() < 0.3): Step {
    const order = type === 'market' ? { side, order_type: type } : this.pending(tick, side, type);
    const expires = type !== 'market' && this.random() < 0.2;
    const lapse = expires && { expires_at: toIso((this.ticks[tick] as Tick)[0] + this.whole(1, 3) * MINUTE_MS) };
    const entry = { ...order, volume: this.lots(), ...this.exits(laddered), ...lapse, ...more };
    return { tick, action: 'enter', entry };
  }

  anyType = () => this.pick(['market', ...PENDING] as const);
}

/** Each gives the account's kind and the trader's steps. */
const PLANS = {
  oco(trader: Trader, side: Side) {
    const type = trader.pick(PENDING);
    const alternatives = [trader.pending(0, opposite(side), type)];
    if (trader.random() < 0.4) alternatives.push(trader.pending(0, trader.pick(SIDES), trader.pick(PENDING)));
    return { netting: trader.random() < 0.5, steps: [trader.enter(0, side, type, { alternatives })] };
  },

  stop_limit: (trader: Trader, side: Side) => ({
    netting: trader.random() < 0.5,
    steps: [trader.enter(0, side, 'stop_limit')],
  }),

  ladder(trader: Trader, side: Side) {
    const steps = [trader.enter(0, side, trader.anyType(), {}, true)];
    const percent = trader.pick([25, 40, 50]);
    if (trader.random() < 0.5) steps.push({ tick: trader.whole(2, 30), action: 'reduce', percent });
    return { netting: trader.random() < 0.5, steps };
  },

  /** Several trades at once on a hedging account, in a market that gaps often. */
  gap: (trader: Trader) => ({
    netting: false,
    steps: [0, 20, 80].map((tick) => trader.enter(tick, trader.pick(SIDES), trader.anyType())),
  }),

  netting(trader: Trader, side: Side) {
    const steps = [trader.enter(0, side, 'market')];
    let tick = trader.whole(3, 25);
    if (trader.random() < 0.3) {
      const stop_loss = trader.beyond(tick, direction(side), trader.distance(10, 30));
      const take_profit = trader.beyond(tick, -direction(side), trader.distance(10, 45));
      steps.push({ tick, action: 'reverse', stop_loss, take_profit });
    } else steps.push(trader.enter(tick, opposite(side), trader.anyType(), {}, false));
    for (let more = trader.whole(0, 2); more > 0; more--) {
      tick += trader.whole(5, 40);
      const type = trader.anyType();
      // What a market order leaves after a reversal may be too small to split, and the drafter would deny that.
      steps.push(trader.enter(tick, trader.pick(SIDES), type, {}, type !== 'market' && trader.random() < 0.3));
    }
    return { netting: true, steps };
  },
};

function scenarioOf(kind: keyof typeof PLANS, seed: number): Scenario {
  const random = seededRandom(seedOf(kind, seed));
  const market = MARKETS[seed % MARKETS.length] as Market;
  const ticks = ticksOf(market, random, kind === 'gap' ? 0.04 : 0.01);
  const trader = new Trader(random, market, ticks);
  const { netting, steps } = PLANS[kind](trader, trader.pick(SIDES));
  steps.push({ tick: TICKS - 1, action: 'flatten' });
  return { name: `${kind} ${seed}`, spec: market.spec, netting, ticks, steps };
}

export const scenariosOf = (seedsOfEachKind: number): Scenario[] =>
  (Object.keys(PLANS) as (keyof typeof PLANS)[]).flatMap((kind) =>
    Array.from({ length: seedsOfEachKind }, (_, seed) => scenarioOf(kind, seed)),
  );
