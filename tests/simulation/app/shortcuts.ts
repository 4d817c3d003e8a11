import { getTableColumns, type SQL, sql, type Table } from 'drizzle-orm';
import type { Db } from '../../../src/main/platform/db/database';

type Values = Record<string, unknown>;
type Read = (values?: Values) => unknown;

interface Dialect {
  buildSelection(fields: { field: { table?: Table } }[], options?: { isSingleTable?: boolean }): SQL;
  sqlToQuery(query: SQL): { sql: string };
}

interface Session {
  prepareQuery(query: { sql: string }, ...rest: unknown[]): Record<'get' | 'all' | 'values', Read>;
}

/**
 * Most of a seed's time went on asking SQLite the same thing again. This keeps the answers of a prepared query
 * for as long as `versionOf` its tables stands still.
 */
export function rememberReads(db: Db, versionOf: (sql: string) => () => number): void {
  const { session } = db as unknown as { session: Session };
  const prepareQuery = session.prepareQuery.bind(session);

  session.prepareQuery = (query, ...rest) => {
    const prepared = prepareQuery(query, ...rest);
    if (!query.sql.startsWith('select')) return prepared;
    const version = versionOf(query.sql);
    const remembering = (read: Read): Read => {
      const answers = new Map<string, unknown>();
      let asOf = -1;
      return (values = {}) => {
        if (asOf !== version()) answers.clear();
        asOf = version();
        let key = '';
        for (const name in values) key += `${values[name]}\n`;
        if (!answers.has(key)) answers.set(key, read(values));
        const answer = answers.get(key);
        return Array.isArray(answer) ? [...answer] : answer;
      };
    };
    return Object.assign(prepared, {
      get: remembering(prepared.get.bind(prepared)),
      all: remembering(prepared.all.bind(prepared)),
    });
  };
}

/** Drizzle spells out a table's columns afresh for each query. */
export function rememberColumnLists(db: Db): void {
  const { dialect } = db as unknown as { dialect: Dialect };
  const buildSelection = dialect.buildSelection.bind(dialect);
  const lists = new Map<Table, SQL>();

  dialect.buildSelection = (fields, options) => {
    const table = fields[0]?.field.table;
    const columns = table && options?.isSingleTable ? Object.values(getTableColumns(table)) : [];
    const isWholeRow = columns.length === fields.length && fields.every(({ field }, index) => field === columns[index]);
    if (!table || !isWholeRow) return buildSelection(fields, options);
    if (!lists.has(table)) lists.set(table, sql.raw(dialect.sqlToQuery(buildSelection(fields, options)).sql));
    return lists.get(table) as SQL;
  };
}

/** SQLite plans a sorted query again whenever a parameter is bound, unless the parameter is inside an expression. */
export const plannedOnce = (source: string): string =>
  source.includes('order by') ? source.replaceAll('?', '+?') : source;
