import { AppError } from '#shared/errors';

/** The number that a newest-first page stays below. */
export function seqBelow(cursor: string | undefined): number {
  if (cursor === undefined) return Number.MAX_SAFE_INTEGER;
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new AppError('invalid_input', 'cursor must be the next_cursor of an earlier page.');
}

export const wordsOf = (search = ''): string[] => search.toLowerCase().split(/\s+/).filter(Boolean);
