import { expect, test } from 'vitest';
import { startRig } from '../../../tests/support/rig';

test.each(['playbook', 'data_package'])('an export of every %s imports whole, once', async (kind) => {
  const { trader } = await startRig();
  const file = await trader('export_library_items', { kind });
  const { items } = await trader('list_library_items', { kind });
  expect(await trader('import_library_items', { kind, ...file })).toEqual({ items: [], skipped: items.length });

  const id = items[0]?.id ?? '';
  const { content } = (await trader('get_library_item', { kind, id })).item;
  await trader('save_library_item', { kind, id, content: { ...content, name: 'Renamed' } });
  const [added] = (await trader('import_library_items', { kind, ...file })).items;
  expect((await trader('get_library_item', { kind, id: added?.id ?? '' })).item.content).toEqual(content);
});

test('one bad item, or a file of another sort, imports nothing and names the cause', async () => {
  const { trader } = await startRig();
  const file = { format: 'countersign-library', version: 1, kind: 'skill', items: [{ name: 'A', body: 'Text' }] };
  const send = (text: string | object) =>
    trader('import_library_items', {
      kind: 'skill',
      file_name: 'a.json',
      text: typeof text === 'string' ? text : JSON.stringify(text),
    });
  await expect(send({ ...file, items: [...file.items, { name: 'B' }] })).rejects.toThrow(/Item 2: .*body/);
  await expect(send({ ...file, kind: 'trade_idea' })).rejects.toThrow('"trade idea", not "skill"');
  await expect(send({ ...file, version: 2 })).rejects.toThrow('newer Countersign');
  await expect(send('{"format":')).rejects.toThrow('not JSON');
  await expect(send([1])).rejects.toThrow('not an export');
  await expect(send('')).rejects.toThrow('empty');
  await expect(send('\uFFFD\uFFFD{\0')).rejects.toThrow('UTF-8');
  expect((await trader('list_library_items', { kind: 'skill' })).items).toEqual([]);
});

test.each([
  ['a header', 'SKILL.md', '---\nname: Trends\nlicense: MIT\n---\nLook left.', 'Look left.'],
  [
    'Windows habits',
    'SKILL.MD',
    '\uFEFF\r\n---\r\nName: "Trends"\r\ncategory:\r\n---\r\n\r\nLook\r\nleft.',
    'Look\nleft.',
  ],
  ['only a heading', 'notes.md', '# Trends\nLook left.', '# Trends\nLook left.'],
  ['only text', 'Trends.md', 'Look left.\n\n---\n\nThen right.', 'Look left.\n\n---\n\nThen right.'],
])('a Markdown skill with %s is read', async (_, file_name, text, body) => {
  const { trader } = await startRig();
  const { items } = await trader('import_library_items', { kind: 'skill', file_name, text });
  const { skill } = await trader('load_skill', { skill_id: items[0]?.id ?? '' });
  expect(skill).toMatchObject({ name: 'Trends', category: 'general', body });
});

test('a skill comes back from its Markdown file unchanged, under a safe file name', async () => {
  const { trader } = await startRig();
  const content = {
    name: '../2024: "no"',
    category: 'risk',
    description: 'One\n---\ntwo',
    body: '---\nname: x\n---\nText',
  };
  const item = { kind: 'skill', id: (await trader('create_skill', content)).skill.id };
  const file = await trader('export_library_items', item);
  expect(file.file_name).toBe('2024-no.md');
  await trader('trash_library_item', item);
  const { items } = await trader('import_library_items', { kind: 'skill', ...file });
  expect((await trader('load_skill', { skill_id: items[0]?.id ?? '' })).skill).toMatchObject(content);
});
