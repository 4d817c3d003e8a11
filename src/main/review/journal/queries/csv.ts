import { stringify } from 'csv-stringify/sync';

export const CSV_PART_ROWS = 5000;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left as numbers. */
const asText = (text: string) => (/^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text);

/** The first part has the header, and the byte-order mark without which Excel misreads UTF-8. */
export const csvPart = (columns: readonly string[], rows: object[], isFirst: boolean): string =>
  stringify(rows, {
    columns: [...columns],
    header: isFirst,
    bom: isFirst,
    record_delimiter: 'windows',
    quoted_string: true,
    cast: { string: asText },
  });
