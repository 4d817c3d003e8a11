import { eq, type Placeholder, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Db } from './database';

// Spelling a statement out costs more than running it. For the order path's writes, one is kept for each set of fields.

type Fields = Record<string, unknown>;
type Statement = { run(values: Fields): unknown };

/** A null is written into the statement, since a JSON column would store a bound one as the text "null". */
function statementFor(
  kept: Map<string, Statement>,
  fields: Fields,
  prepare: (slots: Record<string, Placeholder | null>) => Statement,
): Statement {
  const names = Object.keys(fields).filter((name) => fields[name] !== undefined);
  const shape = names.map((name) => (fields[name] === null ? `-${name}` : name)).join();
  const statement =
    kept.get(shape) ??
    prepare(Object.fromEntries(names.map((name) => [name, fields[name] === null ? null : sql.placeholder(name)])));
  kept.set(shape, statement);
  return statement;
}

export function inserterInto<Table extends SQLiteTable>(db: Db, table: Table) {
  const kept = new Map<string, Statement>();
  const prepare = (slots: Fields) => db.insert<SQLiteTable>(table).values(slots).prepare();
  return (row: Table['$inferInsert']): void => void statementFor(kept, row, prepare).run(row);
}

/** Changes the row that has a value in the column `by`. */
export function patcherOf<Table extends SQLiteTable>(db: Db, table: Table, by: SQLiteColumn) {
  const kept = new Map<string, Statement>();
  const prepare = (slots: Fields) =>
    db
      .update<SQLiteTable>(table)
      .set(slots)
      .where(eq(by, sql.placeholder('$row')))
      .prepare();
  return ($row: string, patch: Partial<Table['$inferSelect']>): void =>
    void statementFor(kept, patch, prepare).run({ ...patch, $row });
}
