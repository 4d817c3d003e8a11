import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEALS, reportOf } from '../../../tests/mt5/workshop';
import { realFile, TEST_DATA } from '../../../tests/support/files';
import { readReport } from './report';
import { fromUtf16 } from './workshop';

describe('a Strategy Tester report', () => {
  it.skipIf(!TEST_DATA)('gives the figures that MetaTrader printed in a real one', () => {
    const { performance, reported } = readReport(fromUtf16(readFileSync(realFile('reports/tester_small.html'))), 'USD');
    expect(performance).toMatchObject({
      trades: 30,
      wins: 11,
      net_pnl: 23.06,
      gross_profit: 336.42,
      profit_factor: 1.07,
      largest_win: 40.05,
      balance_drawdown: { absolute: 33.81, maximal: 157.26, maximal_percent: 14 },
    });
    expect(reported).toMatchObject({
      'History Quality': '99% real ticks',
      'Equity Drawdown Maximal': '184.06 (16.05%)',
    });
  });

  it('reads partial closes and reversals, and a test with no trades', () => {
    const { performance, balance_curve } = readReport(reportOf(DEALS), 'USD');
    expect(performance).toMatchObject({ trades: 3, wins: 2, net_pnl: 991, largest_win: 1200 });
    expect(balance_curve.at(-1)?.slice(0, 2)).toEqual(['2025-01-28T16:00:00Z', 10_991]);
    expect(readReport(reportOf(DEALS.slice(0, 1)), 'USD').performance).toMatchObject({ trades: 0, net_pnl: 0 });
  });

  it('refuses one that it would misread', () => {
    expect(() => readReport('<html>Nothing</html>', 'USD')).toThrow(/no deals/);
    expect(() => readReport(reportOf(DEALS).replace('1 200.00', '1.200,00'), 'USD')).toThrow(/"1.200,00" is not/);
    expect(() => readReport(reportOf(DEALS.toSpliced(2, 1)), 'USD')).toThrow(/do not add up/);
  });
});
