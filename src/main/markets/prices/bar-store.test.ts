import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { latestBars, mapColumns } from '#engine/bars';
import { MINUTE_MS } from '#shared/units';
import { tempFolder } from '../../../../tests/support/files';
import { openBarStore } from './bar-store';

const HEADER = { symbol: 'EURUSD', timeframe: 'M1', timezone: 'UTC', digits: 5 } as const;
const MANY = 100_000;

const flatBars = (length: number, price: number) =>
  mapColumns((column) => Float64Array.from({ length }, (_, index) => (column === 'time' ? index * MINUTE_MS : price)));

function storeWithTenBars() {
  const folder = tempFolder();
  const store = openBarStore(folder.file('bars'));
  const other = new Sqlite(folder.file('bars'));
  onTestFinished(() => {
    other.close();
    store.close();
    folder.remove();
  });
  const shelf = store.shelf('import');
  shelf.write(HEADER, flatBars(10, 1));
  return {
    shelf,
    folder,
    other,
    closes: () => new Set(shelf.read(HEADER, latestBars(MANY)).close),
    blocks: () => other.prepare('select count(*) from blocks').pluck().get(),
  };
}

it('shows nothing of a long write until it shows all of it', async () => {
  const { shelf, closes, blocks } = storeWithTenBars();
  const seen: number[] = [];
  const progress = () => void seen.push(...closes());
  await shelf.writeInTurns(HEADER, flatBars(MANY, 2), { signal: new AbortController().signal, progress });
  expect([seen, closes(), blocks()]).toEqual([[1, 1, 1, 1], new Set([2]), 25]);
  await shelf.remove(HEADER);
  expect([shelf.series(), blocks()]).toEqual([[], 0]);
});

it('leaves nothing behind when a long write is cancelled half way', async () => {
  const { shelf, closes, blocks } = storeWithTenBars();
  const cancel = new AbortController();
  const progress = (fraction: number) => void (fraction > 0.3 && cancel.abort());
  await expect(shelf.writeInTurns(HEADER, flatBars(MANY, 2), { signal: cancel.signal, progress })).rejects.toThrow();
  expect([closes(), blocks()]).toEqual([new Set([1]), 1]);
});

it('clears what a crash left, but not from a reader’s side', () => {
  const { folder, other, blocks } = storeWithTenBars();
  other.exec("insert into blocks (columns) values (x'00')");
  openBarStore(folder.file('bars'), { readonly: true }).close();
  expect(blocks()).toBe(2);
  openBarStore(folder.file('bars')).close();
  expect(blocks()).toBe(1);
});
