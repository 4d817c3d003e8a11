import { z } from 'zod';
import { actorSchema } from '../actor';
import type { ItemKind } from '../library-kinds';
import { keyed } from '../records';
import type { family } from './operation';

/** What the library adds to the content of every item. */
export const itemFields = {
  id: z.string(),
  revision: z.number(),
  trashed: z.boolean(),
  created_at: z.string(),
  updated_at: z.string(),
  updated_by: actorSchema,
};

export type Item<Content> = Content & z.infer<z.ZodObject<typeof itemFields>>;

export const REVISION_CHANGES = ['created', 'imported', 'edited', 'restored', 'trashed', 'recovered'] as const;
export type RevisionChange = (typeof REVISION_CHANGES)[number];

export const baseRevision = z
  .int()
  .min(1)
  .max(1e9)
  .optional()
  .describe('The revision that you read; refused if it has changed since');

type Patch<Shape extends z.ZodRawShape> = {
  [Key in keyof Shape]: z.ZodOptional<Shape[Key] extends z.ZodDefault<infer Inner> ? Inner : Shape[Key]>;
};

/** The same fields, each optional and without its default, which would overwrite what a patch leaves out. */
export const patchOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  Object.fromEntries(
    Object.entries(shape).map(([key, field]) => [
      key,
      z.optional(field instanceof z.ZodDefault ? field.unwrap() : field),
    ]),
  ) as unknown as Patch<Shape>;

export const deleted = z.object({ id: z.string(), name: z.string(), trashed: z.boolean() });

interface Editable<Fields, Saved> {
  /** The argument that names an item. */
  id: z.ZodString;
  fields: Fields;
  saved: Saved;
}

/** Declares the operations that create, update and trash the items of a kind, each from its description. */
export function editsOf<Kind extends ItemKind, Fields extends z.ZodRawShape, Saved extends z.ZodType>(
  operation: ReturnType<typeof family>,
  kind: Kind,
  { id, fields, saved }: Editable<Fields, Saved>,
) {
  const which = keyed(`${kind}_id` as const, id);
  const patch = { ...which, ...patchOf(fields), base_revision: baseRevision };
  const output = keyed(kind, saved);
  const overwrites = { access: 'write', idempotent: true, destructive: true } as const;
  return {
    create: (description: string) => operation({ description, access: 'write', input: fields, output }),
    update: (description: string) => operation({ description, ...overwrites, input: patch, output }),
    trash: (description: string) =>
      operation({ description, ...overwrites, input: which, output: keyed(kind, deleted) }),
  };
}

/** Free text, which may be empty. */
export const prose = (maxLength = 3000) => z.string().trim().max(maxLength);
