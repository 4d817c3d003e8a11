import { AppError } from '../../../shared/errors';
import { badLine, readRows } from './table';

const HEADINGS = {
  date: ['date', 'datetime'],
  time: ['time'],
  open: ['open'],
  high: ['high'],
  low: ['low'],
  close: ['close'],
  volume: ['tickvol', 'tickvolume', 'volume', 'vol'],
  spread: ['spread'],
};

type Column = keyof typeof HEADINGS;

/** Where each column is, or -1 where the file has none. */
export interface Layout extends Record<Column, number> {
  delimiter: string;
  headerLine: number;
  width: number;
}

const DELIMITERS = ['\t', ';', ',', '|'];
const HEADER_WITHIN_LINES = 50;
const PRICES = ['open', 'high', 'low', 'close'] as const;

function columnsOf(cells: string[]): Record<Column, number> {
  const headings = cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ''));
  const indexOf = (names: string[]) => names.map((name) => headings.indexOf(name)).find((index) => index >= 0) ?? -1;
  const found = Object.entries(HEADINGS).map(([column, names]) => [column, indexOf(names)]);
  return Object.fromEntries(found);
}

/** Finds the header row, under any title, and with it the separator. */
export async function findLayout(path: string): Promise<Layout> {
  for (const delimiter of DELIMITERS) {
    for await (const { line, cells } of readRows(path, delimiter, HEADER_WITHIN_LINES)) {
      const columns = columnsOf(cells);
      const missing = PRICES.filter((price) => columns[price] < 0);
      if (missing.length > 2) continue;
      if (missing.length > 0) throw badLine(line, `the header has no ${missing.join(' or ')} column.`);
      if (columns.date < 0 && columns.time < 0) throw badLine(line, 'the header has no date column.');
      const stamp = columns.date < 0 ? { date: columns.time, time: -1 } : {};
      return { ...columns, ...stamp, delimiter, headerLine: line, width: cells.findLastIndex(Boolean) + 1 };
    }
  }
  throw new AppError(
    'bad_file',
    `Line 1: no header that names DATE, OPEN, HIGH, LOW and CLOSE is in the first ${HEADER_WITHIN_LINES} lines. ` +
      'In MetaTrader 5 use View > Symbols > Bars > Export Bars. Nothing was imported.',
  );
}
