import { expect, test } from 'vitest';
import { z } from 'zod';
import { type Actor, person } from '#shared/actor';
import { AppError } from '#shared/errors';
import { startFoundation } from '../../../tests/support/foundation';
import { createLibrary } from './library';

const trader = person('window');
const agent: Actor = { kind: 'agent', name: 'Claude', surface: 'mcp' };
const schema = z.strictObject({ name: z.string().min(1), text: z.string().default('') });

function startNotes() {
  const base = startFoundation();
  const library = createLibrary(base);
  const events: string[] = [];
  base.changes.on('note.', ({ action, actor }) => events.push(`${actor.name} ${action}`));
  return {
    ...base,
    library,
    events,
    notes: library.collection('note', schema, { prefix: 'note', listedBy: 'list_notes' }),
  };
}

test('every change is a revision with its author, and any can be undone', () => {
  const { notes, events } = startNotes();
  const { id } = notes.create(trader, { name: 'Plan', text: 'Wait' });
  expect(notes.update(agent, id, { text: 'Buy', name: undefined })).toMatchObject({ name: 'Plan', revision: 2 });
  expect(notes.restore(trader, id, 1)).toMatchObject({ text: 'Wait', revision: 3, updated_by: trader });
  expect(notes.at(id, 2)).toMatchObject({ text: 'Buy', updated_by: agent });
  expect(events).toEqual(['Trader note.created', 'Claude note.edited', 'Trader note.restored']);
});

test('a save that changes nothing makes no revision, and one from a stale revision is refused', () => {
  const { notes } = startNotes();
  const { id } = notes.create(trader, { name: 'Plan' });
  notes.update(agent, id, { text: 'Buy' }, 1);
  expect(notes.update(agent, id, { text: 'Buy' }, 1).revision).toBe(2);
  expect(() => notes.replace(trader, id, { name: 'Mine' }, 1)).toThrow('Claude has changed the note since revision 1');
  expect(() => notes.update(agent, id, { name: '' })).toThrow('The note is not valid. name:');
  expect(notes.get(id)).toMatchObject({ name: 'Plan', text: 'Buy', revision: 2 });
});

test('the trash hides an item, keeps it whole, and is not refilled with a starter', () => {
  const { notes } = startNotes();
  notes.seed('starter', { name: 'Starter', text: 'Hello' });
  notes.trash(agent, 'starter');
  notes.seed('starter', { name: 'Starter' });
  expect(notes.list()).toEqual([]);
  expect(notes.find('starter')).toBeUndefined();
  expect(() => notes.update(agent, 'starter', { text: 'x' })).toThrow('is in the trash');
  expect(notes.list({ trashed: true })).toMatchObject([{ updated_by: agent }]);
  expect(notes.restore(trader, 'starter')).toMatchObject({ text: 'Hello', trashed: false, revision: 3 });
});

test('a feature can keep an item out of the trash, and kinds do not see each other', () => {
  const { notes, library } = startNotes();
  const { id } = notes.create(trader, { name: 'Plan' });
  notes.guardTrash(({ name }) => {
    throw new AppError('conflict', `${name} is in use.`);
  });
  expect(() => notes.trash(agent, id)).toThrow('Plan is in use.');
  const memos = library.collection('memo', schema, { prefix: 'memo', listedBy: 'list_memos' });
  expect(() => memos.get(id)).toThrow('Call list_memos');
  expect(['note', 'memo', 'other'].map((kind) => library.revisionOf(kind, id))).toEqual([1, null, null]);
});

test('a kind holds 2,000 items, not counting the trash', () => {
  const { notes, db } = startNotes();
  db.$client.exec(`
    with recursive numbers(n) as (select 0 union all select n + 1 from numbers limit 2000)
    insert into library_items (id, kind, revision, created_at) select 'note' || n, 'note', 1, 0 from numbers;
    insert into library_revisions (item_id, revision, change, content, author, at)
    select id, 1, 'created', '{"name":"Plan"}', '{}', 0 from library_items`);
  expect(() => notes.create(agent, { name: 'One more' })).toThrow('Delete a note first');
  notes.trash(trader, 'note0');
  expect(notes.create(agent, { name: 'One more' }).revision).toBe(1);
});
