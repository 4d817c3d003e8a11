import { describe, expect, it } from 'vitest';
import type { Deal } from '#engine/holdings';
import { factsFrom } from './evidence';

const COSTS = { commission: -3, swap: -1 };
const factsOf = (...deals: Partial<Deal>[]) =>
  factsFrom({ position: undefined, order: undefined, deals: deals.map((deal) => ({ ...COSTS, ...deal }) as Deal) });

describe('a trade that the broker no longer holds', () => {
  const ENTRIES: Partial<Deal>[] = [
    { kind: 'in', volume: 0.1, price: 100, profit: 0, time: 1 },
    { kind: 'in', volume: 0.2, price: 103, profit: 0, time: 2 },
  ];
  const PART: Partial<Deal> = { kind: 'out', volume: 0.2, price: 105, profit: 60, reason: 'order', time: 3 };
  const REST: Partial<Deal> = { kind: 'out', volume: 0.1, price: 99, profit: -30, reason: 'stop_loss', time: 4 };

  it('is not closed until its exits add up to its entries', () => {
    expect([factsOf(), factsOf(...ENTRIES), factsOf(...ENTRIES, PART)]).toEqual([null, null, null]);
  });

  it('is booked at its average prices with every cost, and ends as its last deal did', () => {
    expect(factsOf(...ENTRIES, PART, REST)).toEqual({
      status: 'closed',
      confirmed: true,
      volume: 0.3,
      entryPrice: 102,
      exitPrice: 103,
      profit: 30,
      commission: -12,
      swap: -4,
      openedAt: 1,
      closedAt: 4,
      closeReason: 'stop_loss',
    });
  });

  it('is booked from its exit when its entry is older than the history', () => {
    expect(factsOf(REST)).toMatchObject({ status: 'closed', entryPrice: 99, openedAt: 4, profit: -30 });
  });
});
