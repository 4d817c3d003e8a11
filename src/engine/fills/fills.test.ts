import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PRACTICE_SYMBOLS, practiceContract } from '../../main/markets/brokers/practice/specs';
import type { Order, PendingOrder } from '../holdings';
import type { Contract, SymbolSpec } from '../market';
import { riskOf, volumeForRisk } from '../pricing';
import { floorToStep } from '../steps';
import { type Book, newBook } from './book';
import { execute } from './instructions';
import { applyMove } from './moves';

const specOf = (name: string) => PRACTICE_SYMBOLS.find(({ spec }) => spec.name === name)?.spec as SymbolSpec;
const GOLD = practiceContract(specOf('XAUUSD'), 1);
const YEN = practiceContract(specOf('USDJPY'), 'inverse');
const TUESDAY = Date.parse('2025-03-04T12:00:00Z');
const DAY = 86_400_000;

/** One lot, at bid 2000.00 and ask 2000.20 unless told otherwise. */
function bookWith(order: Partial<Order>, contract: Contract = GOLD, bid = 2000, balance = 10_000_000): Book {
  const book = newBook(balance);
  const plain = {
    side: 'buy',
    type: 'market',
    volume: 1,
    price: null,
    stopLoss: null,
    takeProfit: null,
    expiresAt: null,
  } as const;
  const moment = { contract, quote: { bid, ask: bid + 0.2, time: TUESDAY }, time: TUESDAY, tag: null };
  execute(book, { kind: 'open', symbol: contract.name, ...plain, ...order }, moment);
  return book;
}

function play(
  book: Book,
  [open = 0, high = open, low = open, close = open]: number[],
  time = TUESDAY,
  contract = GOLD,
): Book {
  applyMove(book, contract, { time, end: time + 60_000, open, high, low, close, spread: 0.2 });
  return book;
}

const fills = (book: Book) => book.deals.map(({ price, reason }) => `${price} ${reason}`);

describe('the fill simulator', () => {
  it.each<[string, Partial<Order>, number[], string[]]>([
    ['a long stops on the bid', { stopLoss: 1990 }, [2000, 2001, 1990, 1995], ['2000.2 order', '1990 stop_loss']],
    [
      'a short stops on the ask',
      { side: 'sell', stopLoss: 2010 },
      [2000, 2009.8, 1999, 2005],
      ['2000 order', '2010 stop_loss'],
    ],
    ['a short’s target needs the ask', { side: 'sell', takeProfit: 1990 }, [2000, 2000, 1989.9, 1995], ['2000 order']],
    [
      'a gap through the stop fills at the gap',
      { stopLoss: 1990 },
      [1980, 1995, 1975, 1990],
      ['2000.2 order', '1980 stop_loss'],
    ],
    [
      'a gap through the target fills at the gap',
      { stopLoss: 1990, takeProfit: 2010 },
      [2020, 2020, 1980, 1985],
      ['2000.2 order', '2020 take_profit'],
    ],
    [
      'a bar that touches both takes the stop',
      { stopLoss: 1990, takeProfit: 2010 },
      [2000, 2015, 1985, 2000],
      ['2000.2 order', '1990 stop_loss'],
    ],
    ['a buy limit waits for the ask', { type: 'limit', price: 1995 }, [2000, 2000, 1994.9, 1999], []],
    ['a buy limit fills at its price', { type: 'limit', price: 1995 }, [2000, 2000, 1994.8, 1999], ['1995 order']],
    [
      'a limit takes no profit from before its fill',
      { type: 'limit', price: 1995, takeProfit: 2005 },
      [2000, 2010, 1994, 1999],
      ['1995 order'],
    ],
    [
      'a limit can be stopped in its own bar',
      { type: 'limit', price: 1995, stopLoss: 1990 },
      [2000, 2000, 1985, 1999],
      ['1995 order', '1990 stop_loss'],
    ],
    [
      'a buy stop that is gapped fills at the gap',
      { type: 'stop', price: 2005 },
      [2010, 2012, 2008, 2011],
      ['2010.2 order'],
    ],
    [
      'a sell stop fills on the bid',
      { side: 'sell', type: 'stop', price: 1995 },
      [2000, 2000, 1995, 1996],
      ['1995 order'],
    ],
  ])('%s', (_name, order, bar, expected) => {
    expect(fills(play(bookWith(order), bar))).toEqual(expected);
  });

  it('drops an expired order unfilled', () => {
    const book = play(bookWith({ type: 'limit', price: 1995, expiresAt: TUESDAY + 1 }), [1990], TUESDAY + DAY);
    expect([book.orders, book.deals]).toEqual([[], []]);
  });

  it('charges seven nights of swap a week, three of them on Wednesday', () => {
    const book = bookWith({});
    const swaps = [1, 2, 3, 4, 5, 6, 7].map((days) => play(book, [2000], TUESDAY + days * DAY).positions[0]?.swap);
    expect(swaps).toEqual([-5000, -20_000, -25_000, -30_000, -30_000, -30_000, -35_000]);
  });

  it('converts a profit in yen at the closing price', () => {
    const book = play(bookWith({ takeProfit: 160 }, YEN, 149.8), [160], TUESDAY, YEN);
    expect(book.balance).toBe(10_000_000 + 625_000 - 700);
  });

  it('refuses what the margin does not cover, and stops out below half of it', () => {
    expect(bookWith({}, GOLD, 2000, 400_000).positions).toEqual([]);
    const book = bookWith({}, GOLD, 2000, 500_000);
    expect(play(book, [1971]).positions).toHaveLength(1);
    expect(fills(play(book, [1970]))).toEqual(['2000.2 order', '1970 stop_out']);
  });
});

describe('a net position and a pending order in one bar', () => {
  const sellStop = { side: 'sell', type: 'stop', volume: 2, price: 1995 } as const;
  const sellLimit = { side: 'sell', type: 'limit', volume: 0.3, price: 2007 } as const;
  const buyLimit = { side: 'buy', type: 'limit', volume: 1, price: 1995, stopLoss: 1980 } as const;

  it.each<[string, Partial<Order>, number[], string[]]>([
    [
      'a reversal before the stop leaves no stop to hit',
      sellStop,
      [2000, 2000, 1985, 1986],
      ['1 1995 order', '1 1995 order'],
    ],
    ['so does a gap over both', sellStop, [1985], ['1 1985 order', '1 1985 order']],
    [
      'a stop before the order is hit first',
      { ...sellStop, price: 1988 },
      [2000, 2000, 1985, 1986],
      ['1 1990 stop_loss', '2 1988 order'],
    ],
    [
      'so is a stop at the order’s price',
      { ...sellStop, price: 1990 },
      [2000, 2000, 1985, 1986],
      ['1 1990 stop_loss', '2 1990 order'],
    ],
    [
      'what a fill leaves is still stopped',
      { ...sellStop, volume: 0.3 },
      [2000, 2015, 1985, 1986],
      ['0.3 1995 order', '0.7 1990 stop_loss'],
    ],
    ['an addition moves the stop in time', buyLimit, [2000, 2000, 1985, 1986], ['1 1995 order']],
    [
      'an addition waits for the ask, after the stop',
      { ...buyLimit, price: 1990.1 },
      [2000, 2000, 1985, 1986],
      ['1 1990 stop_loss', '1 1990.1 order'],
    ],
    [
      'an order between two targets fills between them',
      sellLimit,
      [2000, 2015, 2000, 2015],
      ['0.5 2005 take_profit', '0.3 2007 order', '0.2 2010 take_profit'],
    ],
    [
      'an order that the bar opens beyond comes before the stop',
      sellLimit,
      [2008, 2008, 1985, 1986],
      ['0.5 2008 take_profit', '0.3 2008 order', '0.2 1990 stop_loss'],
    ],
  ])('%s', (_name, order, bar, expected) => {
    const book = bookWith({ stopLoss: 1990, takeProfit: 2010, targets: [{ price: 2005, percent: 50 }] });
    book.netting = true;
    const held = { ticket: 'pending', tag: null, symbol: GOLD.name, time: TUESDAY, expiresAt: null };
    book.orders.push({ ...held, stopLoss: null, takeProfit: null, ...order } as PendingOrder);
    const deals = play(book, bar).deals.slice(1);
    expect(deals.map(({ volume, price, reason }) => `${volume} ${price} ${reason}`)).toEqual(expected);
  });
});

describe('sizing', () => {
  it('leaves every whole number of steps as it is', () => {
    for (let steps = 1; steps <= 10_000; steps++) expect(floorToStep(steps / 100, 0.01)).toBe(steps / 100);
  });

  it('gives the largest volume whose stop, when hit, loses no more than the budget', async () => {
    const property = fc.property(
      fc.integer({ min: 21, max: 9000 }),
      fc.integer({ min: 10_000, max: 200_000 }),
      (ticks, budget) => {
        const stopLoss = (200_020 - ticks) / 100;
        const volume = volumeForRisk(GOLD, 'buy', 2000.2, stopLoss, budget);
        const book = play(bookWith({ volume, stopLoss }, GOLD, 2000, 1e9), [2000, 2000, stopLoss, stopLoss]);
        expect(book.deals).toHaveLength(2);
        expect(1e9 - book.balance).toBeLessThanOrEqual(budget);
        expect(riskOf(GOLD, 'buy', volume + 0.01, 2000.2, stopLoss)).toBeGreaterThanOrEqual(budget);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
