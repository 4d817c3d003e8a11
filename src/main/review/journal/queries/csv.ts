import Papa from 'papaparse';

export const CSV_PART_ROWS = 5000;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left as numbers. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const CELLS = { quotes: (value: unknown) => typeof value === 'string', escapeFormulae: FORMULA };

/** The first part has the header, and the byte-order mark without which Excel misreads UTF-8. */
export function csvPart(columns: readonly string[], rows: Record<string, unknown>[], isFirst: boolean): string {
  const table = [...(isFirst ? [columns] : []), ...rows.map((row) => columns.map((column) => row[column]))];
  return (isFirst ? Papa.BYTE_ORDER_MARK : '') + table.map((cells) => `${Papa.unparse([cells], CELLS)}\r\n`).join('');
}
