import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { newBook } from '#engine/fills/book';
import { execute } from '#engine/fills/instructions';
import { applyMove } from '#engine/fills/moves';
import type { Contract } from '#engine/market';
import { DAY_MS } from '#shared/units';
import { readSwaps } from '../../src/main/markets/brokers/mt5/swaps';
import { backtest } from '../support/strategies';
import { BUY, startBareBroker } from './bare-broker';
import { startMt5Desk } from './mt5-desk';

const TUESDAY = Date.parse('2025-03-04T12:00:00Z');

/** In dollars, for one lot that is bought at `entry` and held over one night, with the price then at `price`. */
function nightOf(contract: Contract, entry: number, price: number): number {
  const book = newBook(1e10);
  const moment = { contract, quote: { bid: entry, ask: entry, time: TUESDAY }, time: TUESDAY, tag: null };
  execute(book, { kind: 'open', ...BUY, symbol: contract.name, stopLoss: null, takeProfit: null }, moment);
  const time = TUESDAY + DAY_MS;
  applyMove(book, contract, { time, end: time + 1, open: price, high: price, low: price, close: price, spread: 0 });
  return (book.positions[0]?.swap ?? Number.NaN) / 100;
}

describe('a swap of -7.2', () => {
  // The terminal has EURUSD at 1.1, USDJPY at 150 and gold at 2,600.
  const CASES: [words: string, symbol: string, terms: object, entry: number, price: number, dollars: number][] = [
    ['switched off', 'EURUSD', { swap_mode: 0 }, 1.2, 1.25, 0],
    ['in points', 'EURUSD', { swap_mode: 1 }, 1.2, 1.25, -7.2],
    ['in the base currency, euros', 'EURUSD', { swap_mode: 2 }, 1.2, 1.25, -9],
    ['in the base currency, dollars', 'USDJPY', { swap_mode: 2 }, 100, 120, -7.2],
    ['in the margin currency, dollars', 'XAUUSD', { swap_mode: 3, currency_margin: 'USD' }, 2000, 2500, -7.2],
    ['in the margin currency, euros', 'XAUUSD', { swap_mode: 3, currency_margin: 'EUR' }, 2000, 2500, -7.92],
    ['in the margin currency, yen', 'XAUUSD', { swap_mode: 3, currency_margin: 'JPY' }, 2000, 2500, -0.05],
    ['in the account’s currency', 'USDJPY', { swap_mode: 4 }, 100, 120, -7.2],
    ['as interest on the price', 'XAUUSD', { swap_mode: 5 }, 2000, 2500, -50],
    ['as interest on the entry', 'XAUUSD', { swap_mode: 6 }, 2000, 2500, -40],
    ['by reopening at the close', 'EURUSD', { swap_mode: 7 }, 1.2, 1.25, -7.2],
    ['by reopening at the bid', 'EURUSD', { swap_mode: 8 }, 1.2, 1.25, -7.2],
    ['in the profit currency, yen', 'USDJPY', { swap_mode: 9 }, 100, 100, -0.07],
  ];

  it('is booked as the broker would, however it is quoted', async () => {
    const { terminal, feed, controls } = await startBareBroker({ suffix: '.a' });
    const booked = [];
    for (const [words, symbol, terms, entry, price] of CASES) {
      Object.assign(terminal.symbol(`${symbol}.a`), { swap_long: -7.2, ...terms });
      controls.forgetContracts();
      booked.push([words, nightOf(await feed.contract(`${symbol}.a`), entry, price)]);
    }
    expect(booked).toEqual(CASES.map((row) => [row[0], row[5]]));
  });

  it('is said to be left out where it cannot be worked out', async () => {
    const desk = await startMt5Desk();
    const { terminal, agent, messages, clock } = desk;
    Object.assign(terminal.symbol('XAUUSD'), { swap_mode: 3, currency_margin: 'CHF' });
    terminal.symbol('EURUSD').swap_mode = 10;
    const notesOn = async (symbol: string) => (await agent('get_symbol_info', { symbol })).notes;
    expect(await notesOn('XAUUSD')).toEqual([expect.stringMatching(/leave out the swap of XAUUSD.*no pair of CHF/)]);
    expect(await notesOn('USDJPY')).toEqual([]);
    await notesOn('EURUSD');
    clock.sleep(10_000);
    expect(await notesOn('EURUSD')).toEqual([expect.stringContaining('swap mode 10')]);
    expect((await messages()).filter(({ title }) => title.endsWith('swap of EURUSD is not counted'))).toHaveLength(1);

    const { notes } = await backtest(desk, { from: '2026-01-12' });
    expect(notes).toContainEqual(expect.stringContaining('leave out the swap of EURUSD'));
  });
});

const DATA = process.env.COUNTERSIGN_TEST_DATA;

it.skipIf(!DATA)('reads a real USTEC’s swap as dollars for a lot of one unit', async () => {
  const info = JSON.parse(readFileSync(join(DATA ?? '', 'specs/symbol_info_ustec.json'), 'utf8'));
  const swaps = await readSwaps(info, { currency: 'USD', rate: 1 }, async () => null);
  expect(swaps).toEqual({ swapLong: -4.7, swapShort: 0.95 });
});
