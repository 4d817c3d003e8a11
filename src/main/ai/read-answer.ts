import type { z } from 'zod';
import { type JsonSchema, jsonSchemaOf } from './answer-form';
import { soleObjectIn } from './answer-text';
import type { Failure } from './failures';

/** Not "1,095", "1.1 or so" or "60%", and not the empty text, which `Number` reads as 0. */
const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const MAX_NAMED_FIELDS = 3;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isEmpty = (value: unknown): boolean =>
  isRecord(value) ? Object.values(value).every(isEmpty) : [undefined, null, '', 'null'].includes(value as string);

function fromText(text: string, { type, enum: choices }: JsonSchema): unknown {
  const word = text.trim().toLowerCase();
  if (type === 'number' || type === 'integer') return PLAIN_NUMBER.test(word) ? Number(word) : text;
  if (type === 'boolean') return word === 'true' || word === 'false' ? word === 'true' : text;
  return choices?.find((choice) => String(choice).toLowerCase() === word) ?? text;
}

function fieldsOf(given: Record<string, unknown>, { properties = {} }: JsonSchema, path: string, doubts: string[]) {
  const names = Object.keys(properties);
  const absent = names.filter((name) => given[name] === undefined);
  const stray = Object.keys(given).find((name) => !names.includes(name) && !isEmpty(given[name]));
  // "tp" beside no take_profit is a level under another name, and not a field that was left empty.
  if (stray && absent.length > 0) {
    doubts.push(`${path}${stray.slice(0, 40)} is not a field, and these are missing: ${absent.join(', ')}.`);
  }
  const fields = names.map((name) => [
    name,
    mend(given[name], properties[name] as JsonSchema, `${path}${name}.`, doubts),
  ]);
  return { ...given, ...Object.fromEntries(fields) };
}

/** Rewrites what has only one meaning into the form's own terms. The rest is left for the schema to refuse. */
function mend(value: unknown, form: JsonSchema, path: string, doubts: string[]): unknown {
  const choices = form.anyOf ?? [form.type].flat().map((type) => ({ ...form, type }));
  if (isEmpty(value) && choices.some(({ type }) => type === 'null')) return null;
  const [only, ...others] = choices.filter(({ type }) => type !== 'null');
  if (!only || others.length > 0) return value;
  if (only.type === 'array') {
    if (!Array.isArray(value)) return isEmpty(value) ? [] : value;
    return value.map((item, index) => mend(item, only.items as JsonSchema, `${path}${index}.`, doubts));
  }
  if (only.type === 'object' && (isRecord(value) || isEmpty(value))) {
    return fieldsOf(isRecord(value) ? value : {}, only, path, doubts);
  }
  return typeof value === 'string' ? fromText(value, only) : value;
}

const describeIssue = ({ path, input, message }: z.core.$ZodIssue): string =>
  input === undefined || input === null
    ? `${path.join('.')} is missing.`
    : `${path.join('.')} is ${JSON.stringify(input).slice(0, 40)} (${message}).`;

export const unreadable = (problem: string): Failure => ({ failure: 'malformed', message: problem });

/** Reads an answer as models write them. It supplies no value: a field that is left out is null or an empty list. */
export function readAnswer<Value>(text: string, schema: z.ZodType<Value>): { value: Value } | Failure {
  const found = soleObjectIn(text);
  const refuse = (problem: string) => unreadable(text.trim() ? `${problem} It began: ${text.slice(0, 80)}` : problem);
  if ('problem' in found) return refuse(found.problem);
  const doubts: string[] = [];
  const read = schema.safeParse(mend(found.value, jsonSchemaOf(schema), '', doubts), { reportInput: true });
  if (read.success && doubts.length === 0) return { value: read.data };
  const problems = [...(read.error?.issues.map(describeIssue) ?? []), ...doubts];
  return refuse(problems.slice(0, MAX_NAMED_FIELDS).join(' '));
}
