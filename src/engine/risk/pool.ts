import { type Limits, limitsWith, NO_LIMITS, pickLimits } from '#shared/limits';
import { roundMoney, sum } from '#shared/money';
import type { Money } from '#shared/units';
import type { Exposure, History, RiskSnapshot, Standing } from './snapshot';

const POOLED = limitsWith('total');

/** The global limits that add up over accounts. Null when none of them is on. */
export function pooledLimits(global: Limits): Limits | null {
  if (POOLED.every((name) => global[name] === NO_LIMITS[name])) return null;
  return { ...NO_LIMITS, ...pickLimits(global, [...POOLED, ...limitsWith('terms_of_total')]) };
}

export interface Peer {
  now: Standing & History;
  /** Minor units of the pool's currency for one of the peer's. */
  rate: number;
}

function converted({ now, rate }: Peer): Exposure[] {
  const worth = (money: Money) => roundMoney(money * rate);
  return now.exposures.map((held) => ({
    ...held,
    // Tickets are unique at one broker only.
    ticket: `peer ${held.ticket}`,
    lossAtStop: held.lossAtStop === null ? null : worth(held.lossAtStop),
    unbookedLoss: worth(held.unbookedLoss),
    nightCost: worth(held.nightCost),
    value: worth(held.value),
  }));
}

/** Several accounts as one, in the currency and at the time of the first. */
export function poolOf(own: Standing & History, peers: readonly Peer[]): RiskSnapshot {
  const members = [{ now: own, rate: 1 }, ...peers];
  const total = (field: 'balance' | 'equity' | 'dayStartBalance' | 'weekStartBalance' | 'capital' | 'breakEven') =>
    sum(members, ({ now, rate }) => roundMoney(now[field] * rate));
  const trades = (whose: 'all' | 'ours') => sum(members, ({ now }) => now.tradesToday[whose]);
  return {
    ...own,
    balance: total('balance'),
    equity: total('equity'),
    dayStartBalance: total('dayStartBalance'),
    weekStartBalance: total('weekStartBalance'),
    capital: total('capital'),
    breakEven: total('breakEven'),
    unshownLoss: sum(members, ({ now, rate }) => roundMoney((now.unshownLoss ?? 0) * rate)),
    tradesToday: { all: trades('all'), ours: trades('ours') },
    exposures: [...own.exposures, ...peers.flatMap(converted)],
    dayPeak: 0,
    openingFloat: 0,
  };
}
