import type Sqlite from 'better-sqlite3';
import type { Actor } from '#shared/actor';
import type { AuditRow } from '#shared/catalogue/journal';
import { type EpochMs, toIso } from '#shared/units';
import { CSV_PART_ROWS, csvPart } from './csv';
import { seqBelow, wordsOf } from './cursor';

export interface AuditFilter {
  search?: string | undefined;
  actor?: Actor['kind'] | undefined;
  from: EpochMs;
  to: EpochMs;
  cursor?: string | undefined;
}

interface Row {
  seq: number;
  at: EpochMs;
  actor: string;
  action: string;
  subject_id: string;
  detail: string | null;
}

/** How far back one call looks, so that a search which finds nothing still answers at once. */
const ROWS_PER_LOOK = 100_000;

const COLUMNS = ['seq', 'time', 'kind', 'name', 'surface', 'action', 'subject_id', 'detail'];
const HAS_WORD = `and concat_ws(' ', action, subject_id, actor, detail) like ? escape '\\'`;

const patternOf = (word: string) => `%${word.replace(/[%_\\]/g, '\\$&')}%`;

export function auditQueries(sqlite: Sqlite.Database) {
  const last = sqlite.prepare<[], number | null>('select max(seq) from audit_record').pluck();

  function look({ search, actor, from, to, cursor }: AuditFilter, limit: number) {
    const below = Math.min(seqBelow(cursor), (last.get() ?? 0) + 1);
    const floor = Math.max(1, below - ROWS_PER_LOOK);
    const patterns = wordsOf(search).map(patternOf);
    const rows = sqlite
      .prepare<unknown[], Row>(
        `select * from audit_record not indexed
         where seq < ? and seq >= ? and at >= ? and at < ? and instr(actor, ?) ${HAS_WORD.concat(' ').repeat(patterns.length)}
         order by seq desc limit ?`,
      )
      .all(below, floor, from, to, `"kind":"${actor ?? ''}`, ...patterns, limit);
    const reached = rows.length === limit ? (rows.at(-1)?.seq ?? 0) : floor;
    return { rows, next_cursor: reached > 1 ? String(reached) : null };
  }

  return {
    audit(filter: AuditFilter, limit: number) {
      const { rows, next_cursor } = look(filter, limit);
      const records = rows.map(
        ({ at, actor, detail, ...row }): AuditRow => ({
          ...row,
          time: toIso(at),
          actor: JSON.parse(actor),
          detail: detail === null ? null : { ...JSON.parse(detail) },
        }),
      );
      return { records, next_cursor, notes: [] };
    },

    auditCsv(filter: AuditFilter) {
      const { rows, next_cursor } = look(filter, CSV_PART_ROWS);
      const flat = rows.map((row) => ({ ...row, ...JSON.parse(row.actor), time: toIso(row.at) }));
      return { csv: csvPart(COLUMNS, flat, filter.cursor === undefined), next_cursor };
    },
  };
}
