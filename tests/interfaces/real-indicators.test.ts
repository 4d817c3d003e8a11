import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { barsOf } from '#engine/bars';
import { resolveIndicator } from '#engine/indicators/registry';
import type { IndicatorSpec } from '#shared/indicator-spec';
import { realFile, TEST_DATA } from '../support/files';

const DMI = { name: 'adx_wilder', params: { period: 17 } };
const FAST_STOCHASTIC = { name: 'stochastic', params: { k_period: 20, d_period: 1, slowing: 1 } };

describe.skipIf(!TEST_DATA)('indicators whose formula TradingView shares', () => {
  it.each<[IndicatorSpec, string, string, number]>([
    [DMI, 'plus_di', 'dmi', 6],
    [DMI, 'minus_di', 'dmi', 7],
    [DMI, 'adx', 'dmi', 8],
    [{ name: 'macd_ema' }, 'macd', 'macd', 6],
    [{ name: 'macd_ema' }, 'signal', 'macd', 7],
    [{ name: 'macd_ema' }, 'histogram', 'macd', 8],
    [{ name: 'mfi', source: 'close' }, 'value', 'mfi_rsi_stoch', 6],
    [{ name: 'rsi' }, 'value', 'mfi_rsi_stoch', 7],
    [FAST_STOCHASTIC, 'k', 'mfi_rsi_stoch', 8],
  ])('%j matches its export in %s', (spec, output, file, column) => {
    const text = readFileSync(realFile(`indicators/tradingview_${file}.csv`));
    const rows = parse(text, { from_line: 2 }).map((row) => row.map(Number));
    const bars = barsOf(
      rows.map(([time = 0, open = 0, high = 0, low = 0, close = 0, volume = 0]) => {
        return { time: time * 1000, open, high, low, close, volume, spread: 0 };
      }),
    );
    const { compute, warmup } = resolveIndicator(spec);
    const expected = rows.slice(warmup).map((row) => expect.closeTo(row[column] as number, 11));
    expect([...(compute(bars)[output] ?? [])].slice(warmup)).toEqual(expected);
  });
});
