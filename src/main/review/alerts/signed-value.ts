import type { Db } from '../../platform/db/database';
import { storedValue } from '../../platform/db/stored-value';
import type { Standing } from '../../trading/orders/path/standing';

export interface SignedValue<T> {
  /** Null unless the stored value is the very one that was last set. */
  get(): T | null;
  set(value: T | null): void;
}

export function signedValue<T>({ db, standing }: { db: Db; standing: Standing }, name: string): SignedValue<T> {
  const stored = storedValue<T | null>(db, name, null);
  return {
    get() {
      const value = stored.get();
      return value !== null && standing.holds(name, value) ? value : null;
    },
    set(value) {
      standing.sign(name, value);
      stored.set(value);
    },
  };
}
