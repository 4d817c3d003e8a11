import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { latestBars, rowsOf } from '#engine/bars';
import type { Timeframe } from '#shared/timeframes';
import { exportedBars, realFile, TEST_DATA } from '../../../../../tests/support/files';
import { type Rig, startRig } from '../../../../../tests/support/rig';
import { openBarStore } from '../bar-store';
import { createHistory } from '../history';

const CLEAN = exportedBars([1.10001, 1.102, 1.099], { start: '2025-03-14T13:00:00Z' });

const importText = (rig: Rig, text: string | Buffer, symbol = 'EURUSD', timezone?: string) =>
  rig.trader('import_history', { path: rig.folder.write('bars.csv', text), symbol, timezone });

const stored = async (rig: Rig, symbol = 'EURUSD', timeframe: Timeframe = 'M5') =>
  (await rig.agent('get_candles_range', { symbol, timeframe, from: '2020-01-01', to: '2026-01-01', source: 'history' }))
    .candles;

describe('importing exported bars', () => {
  it('reads a file the same however it was saved', async () => {
    const rig = await startRig();
    await importText(rig, CLEAN);
    const expected = await stored(rig);
    expect(expected[1]).toEqual(['2025-03-14T13:05:00Z', 1.10001, 1.102, 1.10001, 1.102, 101]);
    const [header, ...rows] = CLEAN.trim().split('\r\n');
    const savedAs = [
      CLEAN.replaceAll('\t', ','),
      CLEAN.replaceAll('\t', ';')
        .replace(/1\.(\d{5})/g, '1,$1')
        .replaceAll('2025.03.14', '14.03.2025'),
      CLEAN.toLowerCase()
        .replaceAll('2025.03.14', '3/14/2025')
        .replace(/13:(\d\d):00/g, '1:$1 PM'),
      `EURUSD, five minutes\n\n${CLEAN.replaceAll('\r\n', '\n\t\t\n')}`,
      [header, ...rows.reverse(), rows[0]].join('\n'),
      Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    ];
    for (const [index, text] of savedAs.entries()) {
      await importText(rig, text, `V${index}`);
      expect(await stored(rig, `V${index}`)).toEqual(expected);
    }
  });

  it('names the line of a malformed file, and stores nothing', async () => {
    const rig = await startRig();
    for (const [text, message] of [
      [CLEAN.replace('1.10200', 'oops'), /^Line 3: high is "oops"/],
      [CLEAN.replace('1.10200', '1.00000'), /^Line 3: .* do not make a bar/],
      [CLEAN.replace('\t101\t0\t10', ''), /^Line 3: it has 6 values/],
      [CLEAN.replace('2025.03.14\t13:10', '2025.02.30\t13:10'), /^Line 4: "2025.02.30" is not a date/],
      [CLEAN.replace('13:10', '13:05'), /^Line 4: line 3 has another bar/],
      [CLEAN.replaceAll('2025.03.14', '03/04/2025'), /^Line 2: .* day first or month first/],
      ['hello\nworld', /no header/],
    ] as const) {
      await expect(importText(rig, text)).rejects.toThrow(message);
    }
    await expect(importText(rig, CLEAN, 'EURUSD', 'Mars/Olympus')).rejects.toThrow(/not a time zone/);
    expect((await rig.agent('list_history', {})).history).toEqual([]);
  });

  it.each([
    ['NY+7', '2025-03-14T10:00:00Z'],
    ['Europe/Athens', '2025-03-14T11:00:00Z'],
    ['GMT+2', '2025-03-14T11:00:00Z'],
  ])('converts from %s between the US and EU clock changes', async (zone, from) => {
    expect((await importText(await startRig(), CLEAN, 'EURUSD', zone)).from).toBe(from);
  });

  it('merges an overlapping file, and cuts days at the broker’s midnight', async () => {
    const rig = await startRig();
    await importText(
      rig,
      exportedBars([1.1, 1.2, 1.3], { start: '2025-01-06T22:00:00Z', minutes: 60 }),
      'EURUSD',
      'NY+7',
    );
    await importText(rig, exportedBars([1.31, 1.5], { start: '2025-01-07T00:00:00Z', minutes: 60 }));
    expect(await stored(rig, 'EURUSD', 'D1')).toEqual([
      ['2025-01-05T22:00:00Z', 1.1, 1.2, 1.1, 1.2, 201],
      ['2025-01-06T22:00:00Z', 1.31, 1.5, 1.31, 1.5, 201],
    ]);
  });
});

describe('a symbol’s first file', () => {
  it.each([
    ['EURUSD', 2900, '2025-03-04', true],
    ['EURUSD', 120, '2015-03-04', true],
    ['MES', 20_500, '2025-03-04', true],
    ['EURUSD', 0.83, '2000-10-26', false],
    ['XAUUSD', 256, '2001-04-02', false],
    ['BTCUSD', 230, '2015-03-04', false],
    ['ACME', 2900, '2025-03-04', false],
  ])('is doubted only far from a known market: %s at %d on %s', async (symbol, price, date, isDoubted) => {
    const { trader, folder } = await startRig();
    const text = exportedBars([price, price], { start: `${date}T10:00:00Z`, minutes: 60 });
    const file = { path: folder.write('export.csv', text), symbol };
    for (const { notes } of [await trader('preview_import', file), await trader('import_history', file)])
      expect(notes.some((note) => note.includes(`it has ${price} on ${date}`))).toBe(isDoubted);
  });
});

describe('a second file for a symbol', () => {
  const hours = (closes: number[], start = '2025-03-04T10:00:00Z') => exportedBars(closes, { start, minutes: 60 });
  const EURO = hours([1.1, 1.101, 1.102, 1.103]);

  it('is refused if it is of another instrument, until the trader insists', async () => {
    const rig = await startRig();
    await importText(rig, EURO);
    const before = await stored(rig, 'EURUSD', 'H1');
    const others = [hours([1.27, 1.28]), hours([1200, 1201], '2015-03-04T10:00:00Z'), exportedBars([2900, 2901])];
    for (const other of others) await expect(importText(rig, other)).rejects.toThrow(/another instrument/);
    expect(await stored(rig, 'EURUSD', 'H1')).toEqual(before);
    expect((await importText(rig, hours([1.58, 1.59], '2008-04-01T10:00:00Z'))).notes).toContainEqual(
      expect.stringContaining('has earlier H1 bars'),
    );

    const gold = { path: rig.folder.write('XAUUSD_H1.csv', hours([2900, 2901])), symbol: 'EURUSD' };
    const { mismatch, notes } = await rig.trader('preview_import', gold);
    expect(mismatch).toMatch(/it has 2900 on .*, and EURUSD has 1.1/);
    expect(notes).toContain('The file’s name says XAUUSD, but the symbol is EURUSD.');
    expect((await rig.trader('import_history', { ...gold, merge_anyway: true })).notes).toContain(mismatch);
  });

  it('can only continue the prices under a replay’s open trade', async () => {
    const rig = await startRig();
    await importText(rig, EURO);
    await rig.trader('start_replay', { from: '2025-03-04T12:00:00Z', paused: true });
    const { session } = await rig.agent('create_external_session', { name: 'Replayed', symbol: 'EURUSD' });
    await rig.agent('start_session', { session_id: session.id });
    const order = { session_id: session.id, side: 'buy', volume: 0.1, stop_loss: 1.09, reasoning: 'To hold' } as const;
    expect((await rig.agent('execute_trade', order)).trade_id).toBeTruthy();

    const later = '2025-03-04T14:00:00Z';
    for (const text of [hours([1.11, 1.12]), hours([2900, 2901], later)]) {
      const file = { path: rig.folder.write('more.csv', text), symbol: 'EURUSD', merge_anyway: true };
      await expect(rig.trader('import_history', file)).rejects.toThrow(/replay has trades/);
    }
    await importText(rig, hours([1.104, 1.105], later));
    const closes = (await stored(rig, 'EURUSD', 'H1')).map((candle) => candle[4]);
    expect(closes.slice(0, 2)).toEqual([1.1, 1.101]);
    expect((await rig.agent('list_history', {})).history).toMatchObject([{ bars: 6 }]);
  });
});

describe.skipIf(!TEST_DATA)('real exports', () => {
  it('resamples gold’s M5 file to exactly its M15 file', async () => {
    const rig = await startRig();
    const imported = await rig.trader('import_history', {
      path: realFile('mt5/XAUUSD_M5.csv'),
      symbol: 'XAUUSD',
      timezone: 'UTC+2',
    });
    expect(imported).toMatchObject({ bars: 58_230, timeframe: 'M5', from: '2025-01-01T23:00:00Z' });

    const lines = readFileSync(realFile('mt5/XAUUSD_M15.csv'), 'utf8').trim().split('\r\n').slice(1);
    const expected = lines.map((line) => {
      const [date = '', clock, ...cells] = line.split('\t');
      const [open, high, low, close, volume, , spread] = cells.map(Number);
      return {
        time: Date.parse(`${date.replaceAll('.', '-')}T${clock}+02:00`),
        open,
        high,
        low,
        close,
        volume,
        spread,
      };
    });
    const store = openBarStore(`${rig.databasePath}.bars`);
    const resampled = createHistory(store.shelf('import')).view('XAUUSD', 'M15', latestBars(1e6), rig.clock.now());
    store.close();
    expect(rowsOf(resampled)).toEqual(expected);
  });

  it('reads a daily file, which has no time column', async () => {
    const { trader } = await startRig();
    const imported = await trader('import_history', { path: realFile('mt5/EURUSD_Daily.csv'), symbol: 'EURUSD' });
    expect(imported).toMatchObject({ bars: 2311, timeframe: 'D1', to: '2026-05-26T00:00:00Z' });
  });
});
