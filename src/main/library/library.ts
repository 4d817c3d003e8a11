import type { z } from 'zod';
import type { ItemKind } from '#shared/library-kinds';
import { type Collection, type CollectionNeeds, createCollection, type KindOptions, type Named } from './collection';

export type AnyCollection = Collection<Named, unknown>;
export type Library = ReturnType<typeof createLibrary>;

/** Everything that agents and the trader author. A kind that is added here gets the editor's operations too. */
export function createLibrary(needs: CollectionNeeds) {
  const kinds = new Map<ItemKind, AnyCollection>();
  return {
    collection<Content extends Named, Draft>(
      kind: ItemKind,
      schema: z.ZodType<Content, Draft>,
      options: KindOptions<NoInfer<Content>>,
    ): Collection<Content, Draft> {
      const collection = createCollection(needs, kind, schema, options);
      kinds.set(kind, collection as unknown as AnyCollection);
      return collection;
    },

    /** Null when there is no such item. An item in the trash has one. */
    revisionOf: (kind: ItemKind, id: string): number | null => kinds.get(kind)?.revisionOf(id) ?? null,

    of(kind: ItemKind): AnyCollection {
      const collection = kinds.get(kind);
      if (collection) return collection;
      throw new Error(`No feature has made the collection of ${kind}.`);
    },
  };
}
