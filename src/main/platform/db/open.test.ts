import { readdirSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../../tests/support/files';
import { openSqlite } from './open';

const STEPS = [
  "create table notes (text); insert into notes values ('kept')",
  'alter table notes add a',
  'alter table notes add b',
];
const format = (...migrations: string[]) => ({ applicationId: 7, migrations });

function firstFormat() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const path = folder.file('a.db');
  openSqlite(path, format(...STEPS.slice(0, 1))).close();
  return { folder, path };
}

function notesIn(sqlite: Sqlite.Database) {
  const notes = sqlite.prepare('select * from notes').all();
  sqlite.close();
  return notes;
}

describe('opening a database', () => {
  it('makes a backup before each migration', () => {
    const { folder, path } = firstFormat();
    expect(notesIn(openSqlite(path, format(...STEPS)))).toEqual([{ text: 'kept', a: null, b: null }]);
    const backups = readdirSync(folder.file('backups')).map((name) =>
      notesIn(new Sqlite(folder.file(`backups/${name}`))),
    );
    expect(backups).toEqual([[{ text: 'kept' }], [{ text: 'kept', a: null }]]);
  });

  it('undoes a migration that fails halfway', () => {
    const { path } = firstFormat();
    expect(() => openSqlite(path, format('', 'delete from notes; nonsense'))).toThrow(/syntax/);
    expect(notesIn(openSqlite(path, format('')))).toEqual([{ text: 'kept' }]);
  });

  it('refuses, untouched, a file that is newer, another program’s, or not SQLite', () => {
    const { folder, path } = firstFormat();
    const text = folder.write('notes.txt', 'Dear diary, this is long enough to be mistaken for a header.');
    const before = [readFileSync(path), readFileSync(text)];
    expect(() => openSqlite(path, format())).toThrow(/newer Countersign/);
    expect(() => openSqlite(path, { applicationId: 8, migrations: STEPS })).toThrow(/not a Countersign database/);
    expect(() => openSqlite(text, format(...STEPS))).toThrow(/not a Countersign database/);
    expect([readFileSync(path), readFileSync(text)]).toEqual(before);
  });
});
