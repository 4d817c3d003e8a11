import { stat } from 'node:fs/promises';
import { allocateBars, type Bar, type Bars, concatBars, setBar, sliceBars } from '../../../engine/bars';
import { AppError } from '../../../shared/errors';
import { findLayout, type Layout } from './layout';
import { type Day, parseDay, parseTimeOfDay, splitStamp } from './stamps';
import { badLine, type Row, readRows } from './table';

/** Ten years of M1 bars take about 230 MB. */
export const MAX_FILE_BYTES = 1024 ** 3;
const BLOCK_BARS = 65_536;
const MAX_DIGITS = 8;

/** A file's bars in its own order, stamped with its wall clock, and the line that each came from. */
export interface FileBars {
  bars: Bars;
  lines: number[];
  digits: number;
}

async function checkSize(path: string): Promise<void> {
  const file = await stat(path).catch(() => null);
  if (!file?.isFile()) throw new AppError('bad_file', `${path} is not a file that can be read.`);
  if (file.size === 0) throw new AppError('bad_file', `${path} is empty.`);
  if (file.size > MAX_FILE_BYTES)
    throw new AppError('too_large', `${path} is over the limit of 1 GB. Split it by year.`);
}

const quoted = (text: string) => `"${text.slice(0, 40)}"`;

/** Thousands may be grouped by spaces or apostrophes, or by whichever of comma and point is not the decimal mark. */
function plainNumber(text: string, isCount: boolean): string {
  if (isCount && /^\d{1,3}([.,]\d{3})+$/.test(text)) return text.replace(/[.,]/g, '');
  if (/^\d+(\.\d+)?$/.test(text)) return text;
  const bare = text.replace(/[\s'’]/g, '');
  return bare.lastIndexOf(',') > bare.lastIndexOf('.')
    ? bare.replaceAll('.', '').replace(',', '.')
    : bare.replaceAll(',', '');
}

function numberIn({ line, cells }: Row, layout: Layout, column: Exclude<keyof Bar, 'time'>): number {
  if (layout[column] < 0) return 0;
  const text = cells[layout[column]] ?? '';
  const plain = plainNumber(text, column === 'volume' || column === 'spread');
  if (!/^\d+(\.\d+)?(e[-+]?\d\d?)?$/i.test(plain))
    throw badLine(line, `${column} is ${quoted(text)}, which is not a positive number.`);
  return Number(plain);
}

function barIn(row: Row, layout: Layout, time: number): Bar {
  const bar = {
    time,
    open: numberIn(row, layout, 'open'),
    high: numberIn(row, layout, 'high'),
    low: numberIn(row, layout, 'low'),
    close: numberIn(row, layout, 'close'),
    volume: numberIn(row, layout, 'volume'),
    spread: numberIn(row, layout, 'spread'),
  };
  const { open, high, low, close } = bar;
  if (low > 0 && low <= Math.min(open, close) && high >= Math.max(open, close)) return bar;
  throw badLine(row.line, `open ${open}, high ${high}, low ${low} and close ${close} do not make a bar.`);
}

/** As written, trailing zeros included: the spread column counts in the last of them. */
const decimalsIn = (text = '') => Math.min(MAX_DIGITS, /[.,](\d+)$/.exec(text)?.[1]?.length ?? 0);

async function* dataRows(path: string, layout: Layout) {
  for await (const row of readRows(path, layout.delimiter)) {
    if (row.line <= layout.headerLine) continue;
    const width = row.cells.findLastIndex(Boolean) + 1;
    if (width > layout.width || row.cells.length < layout.width) {
      throw badLine(row.line, `it has ${width} values, and the header has ${layout.width}.`);
    }
    const [date, timeInDate] = splitStamp(row.cells[layout.date] ?? '');
    yield { ...row, date, time: row.cells[layout.time] ?? timeInDate ?? '00:00' };
  }
}

/** Reads on until a date can be understood in one way only. */
async function dateOrderOf(path: string, layout: Layout): Promise<keyof Day> {
  let doubtful: { line: number; date: string } | undefined;
  let previous = '';
  for await (const row of dataRows(path, layout)) {
    if (row.date === previous) continue;
    previous = row.date;
    const { dayFirst, monthFirst } = parseDay(row.date);
    if (dayFirst === null) return 'monthFirst';
    if (monthFirst === null || !/^\d\d?\D\d/.test(row.date)) return 'dayFirst';
    if (dayFirst !== monthFirst) doubtful ??= row;
  }
  if (!doubtful) return 'dayFirst';
  throw badLine(doubtful.line, `${quoted(doubtful.date)} could be day first or month first. Save dates as 2025-01-31.`);
}

export async function readBars(path: string): Promise<FileBars> {
  await checkSize(path);
  const layout = await findLayout(path);
  const order = await dateOrderOf(path, layout);
  const blocks: Bars[] = [];
  const lines: number[] = [];
  let block = allocateBars(0);
  let day = { text: '', start: null as number | null };
  let digits = 0;

  for await (const row of dataRows(path, layout)) {
    if (row.date !== day.text) day = { text: row.date, start: parseDay(row.date)[order] };
    if (day.start === null) throw badLine(row.line, `${quoted(row.date)} is not a date.`);
    const timeOfDay = parseTimeOfDay(row.time);
    if (timeOfDay === null) throw badLine(row.line, `${quoted(row.time)} is not a time of day.`);
    const bar = barIn(row, layout, day.start + timeOfDay);
    digits = Math.max(digits, decimalsIn(row.cells[layout.high]), decimalsIn(row.cells[layout.low]));
    if (lines.length % BLOCK_BARS === 0) {
      block = allocateBars(BLOCK_BARS);
      blocks.push(block);
    }
    setBar(block, lines.length % BLOCK_BARS, bar);
    lines.push(row.line);
  }
  if (lines.length === 0) throw badLine(layout.headerLine, 'no bars follow the header.');
  return { bars: sliceBars(concatBars(blocks), 0, lines.length), lines, digits };
}
