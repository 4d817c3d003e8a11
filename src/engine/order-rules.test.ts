import { describe, expect, it } from 'vitest';
import { EURUSD } from '../../tests/support/risk';
import type { Order } from './holdings';
import { checkOrderTerms, checkVolume, widensStop } from './order-rules';

const SPEC = { ...EURUSD, minStopDistance: 0.0005, volumeMin: 0.1, volumeMax: 50 };
const QUOTE = { bid: 1.1, ask: 1.1002, time: 1000 };
const BUY: Omit<Order, 'volume'> = {
  symbol: 'EURUSD',
  side: 'buy',
  type: 'market',
  price: null,
  stopLoss: null,
  takeProfit: null,
  expiresAt: null,
};

const check = (order: Partial<Order>, spec = SPEC) => checkOrderTerms(spec, { ...BUY, ...order }, QUOTE, QUOTE.time);

describe('an order', () => {
  it.each<Partial<Order>>([
    { stopLoss: 1.0995, takeProfit: 1.1005 },
    { side: 'sell', stopLoss: 1.1007, takeProfit: 1.0997 },
    { type: 'limit', price: 1.0997, stopLoss: 1.0992, expiresAt: 1001 },
    { type: 'stop', price: 1.1007, stopLoss: 1.1002 },
    { side: 'sell', type: 'limit', price: 1.1005 },
    { side: 'sell', type: 'stop', price: 1.0995 },
  ])('may have its levels at exactly the broker’s distance: %o', (order) => {
    expect(check(order)).toEqual([]);
  });

  it.each<[Partial<Order>, string, string]>([
    [{ stopLoss: 1.09951 }, 'invalid_stop', 'at least 0.0005 away from the bid of 1.1'],
    [{ stopLoss: 1.1 }, 'invalid_stop', 'must be below the bid'],
    [{ stopLoss: 1.090004 }, 'invalid_stop', 'nearest valid price is 1.09'],
    [{ side: 'sell', stopLoss: 1.1001 }, 'invalid_stop', 'must be above the ask of 1.1002'],
    [{ side: 'sell', takeProfit: 1.11 }, 'invalid_target', 'must be below the ask'],
    [{ price: 1.1 }, 'invalid_price', 'takes no price'],
    [{ expiresAt: 2000 }, 'invalid_expiry', 'Only pending orders'],
    [{ type: 'stop' }, 'invalid_price', 'needs a price'],
    [{ type: 'stop', price: 1.09 }, 'invalid_price', 'must be above the ask'],
    [{ side: 'sell', type: 'limit', price: 1.09 }, 'invalid_price', 'must be above the bid'],
    [{ type: 'limit', price: 1.09, stopLoss: 1.095 }, 'invalid_stop', 'below the order price of 1.09'],
    [{ type: 'limit', price: 1.09, expiresAt: 1000 }, 'invalid_expiry', 'has passed'],
  ])('with %o is denied as %s', (order, code, message) => {
    expect(check(order)).toEqual([{ code, message: expect.stringContaining(message) }]);
  });

  it('is denied on a side that the broker has closed', () => {
    expect(check({}, { ...SPEC, entrySides: ['sell'] })).toMatchObject([{ code: 'symbol_not_tradable' }]);
  });

  it('has a volume from the minimum to the maximum, in whole steps', () => {
    const codes = (volume: number) => checkVolume(SPEC, volume).map(({ code }) => code);
    expect([0.1, 0.29, 50].flatMap(codes)).toEqual([]);
    expect([0.09, 0.295, 50.01].flatMap(codes)).toEqual(Array(3).fill('invalid_volume'));
  });
});

it.each([
  ['buy', 1.09, 1.08, true],
  ['buy', 1.09, 1.09, false],
  ['buy', 1.09, 1.1, false],
  ['sell', 1.11, 1.12, true],
  ['sell', 1.11, 1.1, false],
  ['sell', 1.11, null, true],
  ['sell', null, 1.2, false],
  ['buy', null, null, false],
] as const)('moving a %s’s stop from %s to %s widens it: %s', (side, from, to, widens) => {
  expect(widensStop(side, from, to)).toBe(widens);
});
