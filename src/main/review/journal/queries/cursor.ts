import { cursorNumber } from '../../../platform/db/paging';

/** The number that a newest-first page stays below. */
export const seqBelow = (cursor: string | undefined): number =>
  cursor === undefined ? Number.MAX_SAFE_INTEGER : cursorNumber(cursor);

export const wordsOf = (search = ''): string[] => search.toLowerCase().split(/\s+/).filter(Boolean);
