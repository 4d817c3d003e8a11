import { type AnyColumn, and, desc, eq, lt, type SQL } from 'drizzle-orm';
import { AppError } from '#shared/errors';
import { keyed } from '#shared/records';

export interface PageRequest {
  limit: number;
  cursor?: string | undefined;
}

/** A drizzle query that has had its `from`. */
interface Selection<Row> {
  where(condition: SQL | undefined): { orderBy(order: SQL): { limit(count: number): { all(): Row[] } } };
}

/** Leaves room under the 60 KB that a result may take. */
const MAX_PAGE_BYTES = 50_000;

export function cursorNumber(cursor: string): number {
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new AppError('invalid_input', 'cursor must be the next_cursor of an earlier page.');
}

/** The rows for `pageOf`: those of the page that meet every condition, and one more if another page follows. */
export function newestFirst<Row>(
  selection: Selection<Row>,
  seq: AnyColumn,
  { limit, cursor }: PageRequest,
  conditions: (SQL | undefined)[] = [],
): Row[] {
  return selection
    .where(and(...conditions, cursor === undefined ? undefined : lt(seq, cursorNumber(cursor))))
    .orderBy(desc(seq))
    .limit(limit + 1)
    .all();
}

/** A condition for a filter that the caller may have left out. */
export const matches = (column: AnyColumn, value: unknown): SQL | undefined =>
  value === undefined ? undefined : eq(column, value);

function cut<Key extends string, T>(key: Key, candidates: T[], limit: number, cursorAfter: (count: number) => number) {
  let bytes = 0;
  const items = candidates.slice(0, limit).filter((item, index) => {
    bytes += Buffer.byteLength(JSON.stringify(item));
    return index === 0 || bytes <= MAX_PAGE_BYTES;
  });
  const hasMore = items.length < candidates.length;
  return {
    ...keyed(key, items),
    next_cursor: hasMore ? String(cursorAfter(items.length)) : null,
    notes: hasMore ? [`This page holds ${items.length}. Pass next_cursor as cursor for more.`] : [],
  };
}

/** A list operation's result, with its items under `key`. */
export const pageOf = <Key extends string, Row extends { seq: number }, T>(
  key: Key,
  rows: Row[],
  { limit }: PageRequest,
  view: (row: Row) => T,
) => cut(key, rows.map(view), limit, (count) => rows[count - 1]?.seq ?? 0);

/** Pages a list that is already in memory. */
export function pageOfList<Key extends string, T>(key: Key, all: readonly T[], { limit, cursor }: PageRequest) {
  const start = cursor === undefined ? 0 : cursorNumber(cursor);
  return cut(key, all.slice(start), limit, (count) => start + count);
}

export const WHOLE_LIST = { next_cursor: null, notes: [] as string[] };
