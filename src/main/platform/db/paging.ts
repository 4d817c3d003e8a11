import { type AnyColumn, eq, lt, type SQL } from 'drizzle-orm';
import { AppError } from '#shared/errors';

export interface PageRequest {
  limit: number;
  cursor?: string | undefined;
}

export interface Page<T> {
  items: T[];
  next_cursor: string | null;
  notes: string[];
}

/** Leaves room under the 60 KB that a result may take. */
const MAX_PAGE_BYTES = 50_000;

function cursorNumber(cursor: string): number {
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new AppError('invalid_input', 'cursor must be the next_cursor of an earlier page.');
}

/** The condition for a newest-first page. Select `limit + 1` rows with it and pass them to `pageOf`. */
export const beforeCursor = (seq: AnyColumn, { cursor }: PageRequest): SQL | undefined =>
  cursor === undefined ? undefined : lt(seq, cursorNumber(cursor));

/** A condition for a filter that the caller may have left out. */
export const matches = (column: AnyColumn, value: unknown): SQL | undefined =>
  value === undefined ? undefined : eq(column, value);

function cut<T>(candidates: T[], limit: number, cursorAfter: (count: number) => number): Page<T> {
  let bytes = 0;
  const items = candidates.slice(0, limit).filter((item, index) => {
    bytes += Buffer.byteLength(JSON.stringify(item));
    return index === 0 || bytes <= MAX_PAGE_BYTES;
  });
  if (items.length === candidates.length) return { items, next_cursor: null, notes: [] };
  return {
    items,
    next_cursor: String(cursorAfter(items.length)),
    notes: [`This page holds ${items.length}. Pass next_cursor as cursor for more.`],
  };
}

export const pageOf = <Row extends { seq: number }, T>(rows: Row[], { limit }: PageRequest, view: (row: Row) => T) =>
  cut(rows.map(view), limit, (count) => rows[count - 1]?.seq ?? 0);

/** Pages a list that is already in memory. */
export function pageOfList<T>(all: readonly T[], { limit, cursor }: PageRequest): Page<T> {
  const start = cursor === undefined ? 0 : cursorNumber(cursor);
  return cut(all.slice(start), limit, (count) => start + count);
}

export const WHOLE_LIST = { next_cursor: null, notes: [] as string[] };
