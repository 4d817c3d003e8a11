import type { z } from 'zod';
import { AppError } from '#shared/errors';
import { type Collection, type CollectionNeeds, createCollection, type KindOptions, type Named } from './collection';

export type AnyCollection = Collection<Named, unknown>;
export type Library = ReturnType<typeof createLibrary>;

/** Everything that agents and the trader author. A kind that is added here gets the editor's operations too. */
export function createLibrary(needs: CollectionNeeds) {
  const kinds = new Map<string, AnyCollection>();
  return {
    collection<Content extends Named, Draft>(
      kind: string,
      schema: z.ZodType<Content, Draft>,
      options: KindOptions<NoInfer<Content>>,
    ): Collection<Content, Draft> {
      const collection = createCollection(needs, kind, schema, options);
      kinds.set(kind, collection as unknown as AnyCollection);
      return collection;
    },

    /** Null when there is no such item, or no such kind. An item in the trash has one. */
    revisionOf: (kind: string, id: string): number | null => kinds.get(kind)?.revisionOf(id) ?? null,

    of(kind: string): AnyCollection {
      const collection = kinds.get(kind);
      if (collection) return collection;
      throw new AppError('invalid_input', `kind must be one of: ${[...kinds.keys()].join(', ')}.`);
    },
  };
}
