import { only } from '#shared/records';

/** Makes a list's row from an item, leaving its long text out. */
export const pick =
  <const Key extends string>(keys: readonly Key[]) =>
  <Item extends Record<Key, unknown>>(item: Item) =>
    only(item, ...keys);

export const deletedView = pick(['id', 'name', 'trashed']);
