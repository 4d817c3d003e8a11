import { z } from 'zod';
import { PROFILES, type Profile, toolFileName } from '../pipe';
import { id, symbol } from './fields';
import { catalogue } from './index';
import type { Operation } from './operation';

export function inProfile(operation: Operation, profile: Profile): boolean {
  if (operation.access === 'person') return false;
  if (profile === 'read') return operation.access === 'read';
  return profile === 'all' || operation.core === true;
}

/** Clients compile every output schema at start, so only the top level is described. */
function shallowSchema(output: z.ZodObject) {
  const { properties = {}, required } = z.toJSONSchema(output);
  const typeOnly = (field: z.core.JSONSchema._JSONSchema) =>
    typeof field === 'object' && field.type ? { type: field.type } : {};
  return {
    type: 'object' as const,
    properties: Object.fromEntries(Object.entries(properties).map(([key, field]) => [key, typeOnly(field)])),
    required,
  };
}

/** No sensible call comes near these bounds. They are still checked, and leaving them unsaid saves a tenth of a prompt. */
function dropIdleBounds({ jsonSchema: node }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (node.minLength === 1) delete node.minLength;
  if (node.maxLength === id.maxLength || node.maxLength === symbol.maxLength) delete node.maxLength;
  if ((node.maximum ?? 0) >= 1e6) delete node.maximum;
}

export function inputSchemaOf(operation: Operation) {
  const { $schema: _draft, ...schema } = z.toJSONSchema(operation.input, { io: 'input', override: dropIdleBounds });
  return { ...schema, type: 'object' as const };
}

function toTool(name: string, operation: Operation) {
  const readOnly = operation.access === 'read';
  return {
    name,
    description: operation.description,
    inputSchema: inputSchemaOf(operation),
    outputSchema: shallowSchema(operation.output),
    annotations: {
      readOnlyHint: readOnly,
      destructiveHint: operation.destructive === true,
      idempotentHint: readOnly || operation.idempotent === true,
      openWorldHint: operation.openWorld === true,
    },
  };
}

export type Tool = ReturnType<typeof toTool>;

export const toolsOf = (profile: Profile, authoring = false): Tool[] =>
  Object.entries<Operation>(catalogue)
    .filter(([, operation]) => inProfile(operation, profile) && (authoring || !operation.authoring))
    .map(([name, operation]) => toTool(name, operation));

/** The files that the build emits for the relay, which loads no Zod schema of ours. */
export const toolFiles = () =>
  PROFILES.flatMap((profile) =>
    [false, true].map((authoring) => ({
      fileName: toolFileName(profile, authoring),
      source: JSON.stringify(toolsOf(profile, authoring)),
    })),
  );
