import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { AppError } from '#shared/errors';
import { MAX_HISTORY_BYTES } from '#shared/history-files';

export const badLine = (line: number, problem: string): AppError =>
  new AppError('bad_file', `Line ${line}: ${problem} Nothing was imported.`);

export const quoted = (text: string): string => `"${text.slice(0, 40)}"`;

export interface Row {
  line: number;
  cells: string[];
}

const MAX_LINE_LENGTH = 100_000;
const LINE_BREAK = /\r\n|\n|\r/;
const BYTE_ORDER_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

export async function checkedSize(path: string): Promise<number> {
  const file = await stat(path).catch(() => null);
  if (!file?.isFile()) throw new AppError('bad_file', `${path} is not a file that can be read.`);
  if (file.size === 0) throw new AppError('bad_file', 'The file is empty.');
  if (file.size > MAX_HISTORY_BYTES)
    throw new AppError('too_large', 'The file is over the limit of 1 GB. Split it by year.');
  return file.size;
}

/** A file's lines, a batch at a time: millions of them cannot each afford an `await`. */
export async function* readLines(path: string) {
  const stream = createReadStream(path);
  let decoder: TextDecoder | undefined;
  let rest = '';
  let firstLine = 1;
  for await (const bytes of stream as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(BYTE_ORDER_MARKS[bytes.toString('hex', 0, 2)]);
    const text = rest + decoder.decode(bytes, { stream: true });
    // A final \r may be half of a \r\n.
    const held = text.endsWith('\r') ? '\r' : '';
    const lines = (held ? text.slice(0, -1) : text).split(LINE_BREAK);
    rest = lines.pop() + held;
    if (rest.length > MAX_LINE_LENGTH) throw badLine(firstLine + lines.length, 'this is not a row of a table.');
    yield { firstLine, lines, bytesRead: stream.bytesRead };
    firstLine += lines.length;
  }
  yield { firstLine, lines: [rest], bytesRead: stream.bytesRead };
}

function cellsOf(text: string, delimiter: string): string[] {
  // The parser is many times slower than a split, and only quotes need it.
  const options = { delimiter, relax_quotes: true, skip_records_with_error: true };
  const cells = text.includes('"') ? (parse(text, options)[0] ?? [text]) : text.split(delimiter);
  for (let index = 0; index < cells.length; index++) cells[index] = (cells[index] as string).trim();
  return cells;
}

/** The rows that hold anything. */
export const rowsIn = (lines: string[], firstLine: number, delimiter: string): Row[] =>
  lines
    .map((text, index) => ({ line: firstLine + index, cells: cellsOf(text, delimiter) }))
    .filter(({ cells }) => cells.some(Boolean));
