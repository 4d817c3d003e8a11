import type Sqlite from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { BAR_COLUMNS, type Bars, mapColumns } from '#engine/bars';
import { isDamage } from '../../platform/db/faults';
import { noteDamage } from './bar-damage';

const CACHED_BLOCKS = 128;

const encode = (bars: Bars): Buffer =>
  Buffer.concat(
    BAR_COLUMNS.map((name) => new Uint8Array(bars[name].buffer, bars[name].byteOffset, bars[name].byteLength)),
  );

function decode(blob: Buffer): Bars {
  // A Float64Array must start on an 8-byte boundary.
  const bytes = blob.byteOffset % 8 === 0 ? blob : new Uint8Array(blob);
  const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 8);
  const length = numbers.length / BAR_COLUMNS.length;
  return mapColumns((_, index) => numbers.subarray(index * length, (index + 1) * length));
}

/** Runs of bars as columns. A block never changes and its id is never used again, so a cached one is never stale. */
export function createBlocks(sqlite: Sqlite.Database) {
  const cache = new LRUCache<number, Bars>({ max: CACHED_BLOCKS });
  const select = sqlite.prepare('select columns from blocks where id = ?').pluck();
  const insert = sqlite.prepare('insert into blocks (columns) values (?)');
  const remove = sqlite.prepare('delete from blocks where id = ?');
  const selectUnused = sqlite.prepare('select id from blocks where id not in (select block from chunks)').pluck();

  function read(id: number): Bars {
    try {
      return decode(select.get(id) as Buffer);
    } catch (error) {
      throw isDamage(error) ? noteDamage(sqlite.name) : error;
    }
  }

  return {
    get(id: number): Bars {
      const bars = cache.get(id) ?? read(id);
      cache.set(id, bars);
      return bars;
    },
    add: (bars: Bars): number => Number(insert.run(encode(bars)).lastInsertRowid),
    remove: sqlite.transaction((ids: number[]) => {
      for (const id of ids) remove.run(id);
    }),
    unused: () => selectUnused.all() as number[],
  };
}
