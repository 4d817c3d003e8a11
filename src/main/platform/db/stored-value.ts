import { eq, sql } from 'drizzle-orm';
import type { Db } from './database';
import { storedValues } from './tables';

export interface StoredValue<T> {
  get(): T;
  set(value: T): void;
}

/** JSON values that outlive restarts, for state that does not deserve a table. */
export function storedValuesByKey<T>(db: Db, fallback: T): (key: string) => StoredValue<T> {
  const read = db
    .select()
    .from(storedValues)
    .where(eq(storedValues.key, sql.placeholder('key')))
    .prepare();
  return (key) => ({
    get: () => (read.get({ key })?.value ?? fallback) as T,
    set(value) {
      db.insert(storedValues)
        .values({ key, value })
        .onConflictDoUpdate({ target: storedValues.key, set: { value } })
        .run();
    },
  });
}

export const storedValue = <T>(db: Db, key: string, fallback: T): StoredValue<T> =>
  storedValuesByKey(db, fallback)(key);
