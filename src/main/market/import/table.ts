import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { AppError } from '../../../shared/errors';

export const badLine = (line: number, problem: string): AppError =>
  new AppError('bad_file', `Line ${line}: ${problem} Nothing was imported.`);

export interface Row {
  line: number;
  cells: string[];
}

const MAX_LINE_BYTES = 10_000;

/** The rows of a delimited text file that hold anything. */
export async function* readRows(path: string, delimiter: string, lastLine?: number): AsyncGenerator<Row> {
  const parser = parse({
    bom: true,
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: MAX_LINE_BYTES,
    to_line: lastLine,
  });
  // A failed read destroys the parser, and so surfaces in the loop below.
  pipeline(createReadStream(path), parser, () => {});
  let line = 0;
  try {
    for await (const record of parser as AsyncIterable<string[]>) {
      line++;
      const cells = record.map((cell) => cell.trim());
      if (cells.some((cell) => cell !== '')) yield { line, cells };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw badLine(Number(error.lines), `this is not a row of a table (${error.message.slice(0, 80)}).`);
  }
}
