import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Time, type, direction, volume, price, commission, profit, balance; then its order's stop, and its comment. */
export type ReportDeal = [string, string, string, string, string, string, string, string, string?, string?];

export const DEALS: ReportDeal[] = [
  ['2025.01.01 00:00:00', 'balance', '', '', '', '0.00', '10 000.00', '10 000.00'],
  ['2025.01.02 10:00:00', 'buy', 'in', '1', '1.03000', '-7.00', '0.00', '9 993.00', '1.02000', 'a &lt; b'],
  ['2025.01.09 12:00:00', 'sell', 'out', '0.5', '1.05400', '0.00', '1 200.00', '11 193.00'],
  ['2025.01.20 14:00:00', 'sell', 'in/out', '1.5', '1.02400', '-2.00', '-300.00', '10 891.00'],
  ['2025.01.28 16:00:00', 'buy', 'out', '1', '1.02300', '0.00', '100.00', '10 991.00', '', 'end of test'],
];

export function reportOf(deals: ReportDeal[]): string {
  const orders = deals.flatMap(([time, type, direction, volume, , , , , stop = '', comment = ''], index) =>
    direction
      ? [[time, index + 1, 'EURUSD', type, `${volume} / ${volume}`, '0.00000', stop, '', time, 'filled', comment]]
      : [],
  );
  const rows = deals.map(
    ([time, type, direction, volume, price, commission, profit, balance, , comment = ''], index) => [
      ...[time, index + 1, direction && 'EURUSD', type, direction, volume, price, direction && index + 1],
      ...[commission, '0.00', profit, balance, comment],
    ],
  );
  const html = [['History Quality:', '<b>100%</b>'], ...orders, ...rows].map(
    (row) => `<tr align=right><td>${row.join('</td><td>')}</td></tr>`,
  );
  return `<html><body><table>${html.join('\r\n')}</table></body></html>`;
}

/** A stand-in installation. `setup` is the arguments of `set_workshop`. */
export function makeWorkshop(folder: string) {
  mkdirSync(folder, { recursive: true });
  for (const name of ['MetaEditor64.exe', 'terminal64.exe']) {
    copyFileSync(new URL('workshop-program.cjs', import.meta.url), join(folder, name));
  }
  const put = (name: string, content: string | Buffer = '') => writeFileSync(join(folder, name), content);
  return {
    setup: { folder, launcher: [process.execPath] },
    file: (name: string) => join(folder, name),
    put,
    nextReport: (deals = DEALS) => put('next-report.htm', Buffer.from(`\uFEFF${reportOf(deals)}`, 'utf16le')),
  };
}
