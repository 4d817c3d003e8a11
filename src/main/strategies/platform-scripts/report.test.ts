import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeText } from '#shared/decode';
import { DEALS, reportOf } from '../../../../tests/mt5/workshop';
import { realFile, TEST_DATA } from '../../../../tests/support/files';
import { readReport } from './report';
import { resultsOf } from './test-results';

const read = (html: string, to = '2025-02-01') => resultsOf(readReport(html, 'USD'), Date.parse(to));

describe('a Strategy Tester report', () => {
  it.skipIf(!TEST_DATA)('gives the figures that MetaTrader printed in a real one', () => {
    const { report, digits } = read(decodeText(readFileSync(realFile('reports/tester_small.html'))), '2026-06-22');
    expect(report.results).toMatchObject({
      performance: {
        trades: 30,
        wins: 11,
        net_pnl: 23.06,
        gross_profit: 336.42,
        profit_factor: 1.07,
        largest_win: 40.05,
        recovery_factor: 0.13,
        balance_drawdown: { absolute: 33.81, maximal: 157.26, maximal_percent: 14 },
        equity_drawdown: { absolute: 36.94, maximal: 184.06, maximal_percent: 16.05, relative_percent: 16.05 },
      },
      commission: -1.5,
      swap: -15.84,
      reported: { 'History Quality': '99% real ticks' },
    });
    expect(digits).toBe(2);
    expect(report.trades[0]).toMatchObject({
      side: 'sell',
      stopLoss: 2646.03,
      reason: 'stop_loss',
      net: -846,
      risk: 846,
    });
  });

  it('reads partial closes and reversals, and a test with no trades', () => {
    const { results, trades, curve, days } = read(reportOf(DEALS)).report;
    expect(trades).toMatchObject([
      { side: 'buy', volume: 0.5, entryPrice: 1.03, exitPrice: 1.054, net: 119_650, risk: 50_350, note: 'a < b' },
      { side: 'buy', volume: 0.5, entryPrice: 1.03, exitPrice: 1.024, net: -30_550, risk: 50_550 },
      { side: 'sell', volume: 1, entryPrice: 1.024, net: 10_000, stopLoss: null, risk: null, reason: 'end_of_test' },
    ]);
    expect(results).toMatchObject({ performance: { equity_drawdown: null }, monthly_returns: { '2025-01': 9.91 } });
    expect([days.length, curve.at(-1)?.[1]]).toEqual([23, 10_991]);
    expect(read(reportOf(DEALS.slice(0, 1))).report.results.performance).toMatchObject({ trades: 0, net_pnl: 0 });
  });

  it('gives a stopped exit to the position whose stop it was, and keeps a withdrawal out of the figures', () => {
    const { report, notes } = read(
      reportOf([
        ['2025.01.01 00:00:00', 'balance', '', '', '', '0.00', '10 000.00', '10 000.00'],
        ['2025.01.02 10:00:00', 'buy', 'in', '1', '1.03000', '0.00', '0.00', '10 000.00', '1.02000'],
        ['2025.01.02 11:00:00', 'buy', 'in', '1', '1.03500', '0.00', '0.00', '10 000.00', '1.03300'],
        ['2025.01.02 12:00:00', 'sell', 'out', '1', '1.03300', '0.00', '-200.00', '9 800.00', '', 'sl 1.03300'],
        ['2025.01.03 12:00:00', 'sell', 'out', '1', '1.04000', '0.00', '1 000.00', '10 800.00'],
        ['2025.01.03 13:00:00', 'balance', '', '', '', '0.00', '-500.00', '10 300.00'],
      ]),
    );
    expect(report.trades).toMatchObject([
      { entryPrice: 1.035, net: -20_000, risk: 20_000, reason: 'stop_loss' },
      { entryPrice: 1.03, net: 100_000, risk: 100_000, reason: 'order' },
    ]);
    expect(report.days[1]).toMatchObject({ lowEquity: 980_000, closeEquity: 980_000, entries: 2 });
    expect(notes).toEqual([expect.stringContaining('500.00 USD')]);
  });

  it('refuses one that it would misread', () => {
    expect(() => read('<html>Nothing</html>')).toThrow(/no deals/);
    expect(() => read(reportOf(DEALS).replace('1 200.00', '1.200,00'))).toThrow(/"1.200,00" is not/);
    expect(() => read(reportOf(DEALS.toSpliced(2, 1)))).toThrow(/do not add up/);
  });
});
