import { basename } from 'node:path';
import { AppError } from '#shared/errors';
import { BAR_PRICES, type Column, type Columns, columnsOfData, columnsOfHeader, TICK_PRICES } from './columns';
import { type DecimalMark, decimalMarkOf, isDoubtful, writtenDigitsOf } from './numbers';
import { type Origin, originOf } from './origins';
import { badLine, type Row, readLines, rowsIn } from './table';

export interface Layout {
  content: 'bars' | 'ticks';
  origin: Origin;
  delimiter: string;
  columns: Columns;
  /** Empty when the file has none. */
  header: string[];
  firstLine: number;
  width: number;
  mark: DecimalMark;
  /** The decimals that its first prices are written with. */
  digits: number;
  notes: string[];
}

const DELIMITERS = ['\t', ';', '|', ','];
const START_WITHIN_LINES = 50;
const SAMPLE_LINES = 500;
const ZIP_AND_GZIP = ['PK\x03\x04', '\x1f'];

const looksLikeData = ({ cells }: Row) => cells.filter((cell) => /^\d/.test(cell)).length >= 3;

async function firstLinesOf(path: string): Promise<string[]> {
  let sample: string[] = [];
  for await (const { lines } of readLines(path)) {
    sample = sample.concat(lines);
    if (sample.length >= SAMPLE_LINES) break;
  }
  return sample.slice(0, SAMPLE_LINES);
}

/** The first line that is a header or a row of data, under any title, and with it the separator. */
function findStart(lines: string[]) {
  for (const [index, text] of lines.slice(0, START_WITHIN_LINES).entries()) {
    for (const delimiter of DELIMITERS.filter((one) => text.includes(one))) {
      const [row] = rowsIn([text], index + 1, delimiter);
      const named = row && columnsOfHeader(row);
      const columns = row && (named ?? columnsOfData(row));
      if (columns) return { row, delimiter, columns, hasHeader: Boolean(named) };
    }
  }
  const isPacked = ZIP_AND_GZIP.some((start) => lines[0]?.startsWith(start));
  throw new AppError(
    'bad_file',
    isPacked
      ? 'This is a workbook or an archive. Save the sheet as CSV, or unpack the file. Nothing was imported.'
      : `Line 1: no header that names DATE, OPEN, HIGH, LOW and CLOSE, and no row of bars or ticks, is in the first ` +
          `${START_WITHIN_LINES} lines. In MetaTrader 5 use View > Symbols > Bars > Export Bars. Nothing was imported.`,
  );
}

export async function findLayout(path: string): Promise<Layout> {
  const lines = await firstLinesOf(path);
  const { row, delimiter, columns, hasHeader } = findStart(lines);
  const firstLine = hasHeader ? row.line + 1 : row.line;
  const sample = rowsIn(lines.slice(firstLine - 1), firstLine, delimiter);
  if (sample.length === 0) throw badLine(row.line, 'no bars follow the header.');
  // Skipping such a line as a title would silently lose a bar.
  const lost = hasHeader ? undefined : rowsIn(lines.slice(0, row.line - 1), 1, delimiter).find(looksLikeData);
  if (lost) throw badLine(lost.line, 'it is not like the rows below it.');

  const cellsIn = (...names: Column[]) =>
    sample.flatMap(({ cells }) => names.flatMap((name) => cells[columns[name]] || []));
  const prices = cellsIn(...BAR_PRICES, ...TICK_PRICES);
  const header = hasHeader ? row.cells : [];
  const [stamp = ''] = cellsIn('date');
  const origin = originOf({ fileName: basename(path), header, stamp, prices, volumes: cellsIn('volume') });
  const mark = decimalMarkOf(prices, delimiter);
  const doubtful = mark === ',' && delimiter === ',' && prices.every(isDoubtful);
  return {
    content: columns.open < 0 ? 'ticks' : 'bars',
    origin,
    delimiter,
    columns,
    header,
    firstLine,
    width: row.cells.findLastIndex(Boolean) + 1,
    mark,
    digits: origin.padsPrices ? 0 : Math.max(0, ...prices.map((price) => writtenDigitsOf(price, mark))),
    notes: doubtful ? [`The comma in ${prices[0]} was read as a decimal comma, not as marking thousands.`] : [],
  };
}
