import type { z } from 'zod';
import { bare } from '#shared/near-names';
import { isRecord } from '#shared/records';
import { type JsonSchema, jsonSchemaOf } from './answer-form';
import { soleObjectIn } from './answer-text';
import type { Failure } from './failures';

/** Not "1,095", "1.1 or so" or "60%", and not the empty text, which `Number` reads as 0. */
const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const MAX_NAMED_FIELDS = 3;

export interface Expected<Value> {
  /** The answer's shape. Make fields nullable and not optional: OpenAI refuses optional ones. */
  schema: z.ZodType<Value>;
  /** What the model is asked for, where that is only a part of `schema`. */
  form?: z.ZodType | undefined;
  /** What is not the model's to choose. It may repeat these as fields, and may not change them. */
  givens?: Record<string, string> | undefined;
}

interface Reading extends Pick<Expected<unknown>, 'givens'> {
  /** The outermost fields that the model was shown. */
  asked: string[];
  doubts: string[];
}

const isEmpty = (value: unknown): boolean =>
  isRecord(value) ? Object.values(value).every(isEmpty) : [undefined, null, '', 'null'].includes(value as string);

function fromText(text: string, { type, enum: choices }: JsonSchema): unknown {
  const word = text.trim().toLowerCase();
  if (type === 'number' || type === 'integer') return PLAIN_NUMBER.test(word) ? Number(word) : text;
  if (type === 'boolean') return word === 'true' || word === 'false' ? word === 'true' : text;
  return choices?.find((choice) => String(choice).toLowerCase() === word) ?? text;
}

/** A stray field is harmless, unless it may be one of ours under another name, or says that something else was meant. */
function doubtOf(name: string, value: unknown, absent: string[], path: string, { givens = {} }: Reading) {
  const field = path + name.slice(0, 40);
  const given = Object.hasOwn(givens, name) ? givens[name] : undefined;
  if (given !== undefined) return bare(String(value)) === bare(given) ? [] : [`${field} can only be ${given}.`];
  // "tp" beside no take_profit is a level under another name, and not a field that was left empty.
  if (absent.length > 0) return [`${field} is not a field, and these are missing: ${absent.join(', ')}.`];
  return path && PLAIN_NUMBER.test(String(value)) ? [`${field} is not a field, so its number cannot be used.`] : [];
}

function fieldsOf(given: Record<string, unknown>, { properties = {} }: JsonSchema, path: string, reading: Reading) {
  const names = Object.keys(properties);
  const absent = (path ? names : reading.asked).filter((name) => given[name] === undefined);
  const strays = Object.entries(given).filter(([name, value]) => !names.includes(name) && !isEmpty(value));
  reading.doubts.push(...strays.flatMap(([name, value]) => doubtOf(name, value, absent, path, reading)));
  return Object.fromEntries(
    names.map((name) => [name, mend(given[name], properties[name] as JsonSchema, `${path}${name}.`, reading)]),
  );
}

/** Rewrites what has only one meaning into the form's own terms. The rest is left for the schema to refuse. */
function mend(value: unknown, form: JsonSchema, path: string, reading: Reading): unknown {
  const choices = form.anyOf ?? [form.type].flat().map((type) => ({ ...form, type }));
  if (isEmpty(value) && choices.some(({ type }) => type === 'null')) return null;
  const [only, ...others] = choices.filter(({ type }) => type !== 'null');
  if (!only || others.length > 0) return value;
  if (only.type === 'array') {
    if (!Array.isArray(value)) return isEmpty(value) ? [] : value;
    return value.map((item, index) => mend(item, only.items as JsonSchema, `${path}${index}.`, reading));
  }
  if (only.type === 'object' && (isRecord(value) || isEmpty(value))) {
    return fieldsOf(isRecord(value) ? value : {}, only, path, reading);
  }
  return typeof value === 'string' ? fromText(value, only) : value;
}

const describeIssue = ({ path, input, message }: z.core.$ZodIssue): string =>
  input === undefined || input === null
    ? `${path.join('.')} is missing.`
    : `${path.join('.')} is ${JSON.stringify(input).slice(0, 40)} (${message}).`;

export const unreadable = (problem: string): Failure => ({ failure: 'malformed', message: problem });

/** Reads an answer as models write them. It supplies no value: a field that is left out is null or an empty list. */
export function readAnswer<Value>(
  text: string,
  { schema, form = schema, givens }: Expected<Value>,
): { value: Value } | Failure {
  const found = soleObjectIn(text);
  const refuse = (problem: string) => unreadable(text.trim() ? `${problem} It began: ${text.slice(0, 80)}` : problem);
  if ('problem' in found) return refuse(found.problem);
  const doubts: string[] = [];
  const reading = { asked: Object.keys(jsonSchemaOf(form).properties ?? {}), givens, doubts };
  const read = schema.safeParse(mend(found.value, jsonSchemaOf(schema), '', reading), { reportInput: true });
  if (read.success && doubts.length === 0) return { value: read.data };
  const problems = [...(read.error?.issues.map(describeIssue) ?? []), ...doubts];
  return refuse(problems.slice(0, MAX_NAMED_FIELDS).join(' '));
}
