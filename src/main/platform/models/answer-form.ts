import { z } from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...form } = z.toJSONSchema(schema, { target: 'draft-7' });
  return form;
}

/** For a model that is not shown the schema: llama.cpp only turns it into a grammar, and some servers take none. */
export const formInWords = (schema: z.ZodType): string =>
  `Answer with one JSON object that fits this schema, and nothing else:\n${JSON.stringify(jsonSchemaOf(schema))}`;

const BOUNDS = /^((min|max)(imum|Length|Items)|exclusiveM(in|ax)imum|multipleOf|pattern)$/;

/**
 * Moves a schema's bounds into its descriptions; the app checks them in any case. Claude behind a gateway refuses
 * `minimum` and `maximum`, and llama.cpp cannot make a grammar of a long `maxLength`.
 */
export const withBoundsInWords = <Schema extends object>(schema: Schema): Schema =>
  JSON.parse(JSON.stringify(schema), (_key, node) => {
    // In a list of properties, these words are names and their values are schemas.
    const entries = Object.entries(typeof node === 'object' && node?.type ? node : {});
    const bounds = entries.filter(([word, value]) => BOUNDS.test(word) && typeof value !== 'object');
    if (bounds.length === 0) return node;
    const told = bounds.filter(([, value]) => Math.abs(Number(value)) !== Number.MAX_SAFE_INTEGER);
    const description = [node.description, ...told.map((bound) => bound.join(' '))].filter(Boolean).join('; ');
    const kept = entries.filter((entry) => !bounds.includes(entry));
    return { ...Object.fromEntries(kept), ...(description && { description }) };
  });
