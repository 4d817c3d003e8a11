/** Makes a list's row from an item, leaving its long text out. */
export const pick =
  <Key extends string>(keys: readonly Key[]) =>
  <Item extends Record<Key, unknown>>(item: Item) =>
    Object.fromEntries(keys.map((key) => [key, item[key]])) as Pick<Item, Key>;

export const deletedView = pick(['id', 'name', 'trashed']);
