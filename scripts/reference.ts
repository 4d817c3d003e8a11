import type { z } from 'zod';
import { catalogue } from '#shared/catalogue';
import type { Operation } from '#shared/catalogue/operation';
import { inputSchemaOf } from '#shared/catalogue/tools';
import { DENIALS } from '#shared/denials';
import { ERRORS } from '#shared/errors';

type Schema = z.core.JSONSchema.JSONSchema;

const code = (text: unknown) => `\`${text}\``;

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  return schema.type === 'array'
    ? `list of ${typeOf(schema.items as Schema)}`
    : [schema.type ?? 'any'].flat().join(' or ');
}

function argumentTable(operation: Operation): string {
  const { properties = {}, required = [] } = inputSchemaOf(operation);
  const rows = Object.entries(properties as Record<string, Schema>).map(([name, schema]) => {
    const need = required.includes(name) ? 'required' : 'default' in schema ? code(JSON.stringify(schema.default)) : '';
    return `| ${code(name)} | ${typeOf(schema)} | ${need} | ${schema.description ?? ''} |`;
  });
  return rows.length === 0 ? '' : `| Argument | Type | Default | Note |\n|---|---|---|---|\n${rows.join('\n')}\n\n`;
}

const section = (name: string, operation: Operation) =>
  `### ${name}\n\n${code(operation.access)}${operation.core ? ', in `core`' : ''}. ${operation.description}\n\n` +
  `${argumentTable(operation)}Returns ${Object.keys(operation.output.shape).map(code).join(', ') || 'an empty object'}.\n`;

/** The text of docs/tools.md. */
export function toolReference(): string {
  const families = Map.groupBy(Object.entries<Operation>(catalogue), ([, operation]) => operation.family);
  return [
    '# Tool reference\n',
    '`npm run generate` writes this page from the operation catalogue. Every operation is `POST /api/NAME` over HTTP, ' +
      'and every one that is not marked `person` is also an MCP tool.\n',
    ...[...families].flatMap(([family, operations]) => [
      `## ${family}\n`,
      ...operations.map((entry) => section(...entry)),
    ]),
    '## Reasons on a trade request\n\n| Code | Meaning |\n|---|---|',
    ...Object.entries(DENIALS).map(([name, meaning]) => `| ${code(name)} | ${meaning} |`),
    '\n## Errors\n\n| Code | HTTP status | A retry can help |\n|---|---|---|',
    ...Object.entries(ERRORS).map(
      ([name, { status, retryable }]) => `| ${code(name)} | ${status} | ${retryable ? 'yes' : 'no'} |`,
    ),
    '',
  ].join('\n');
}
