import type { z } from 'zod';
import type { ForTrader } from './errors';

const COUNTED: Record<string, string> = { string: ' characters', array: ' of these' };

function sentenceOf(issue: z.core.$ZodIssue): string {
  const bound = (value: number | bigint, origin: string) => `${value.toLocaleString('en-US')}${COUNTED[origin] ?? ''}.`;
  if (issue.input === undefined || issue.input === '') return 'Fill this in.';
  switch (issue.code) {
    case 'too_big':
      return `${issue.inclusive ? 'At most' : 'Less than'} ${bound(issue.maximum, issue.origin)}`;
    case 'too_small':
      if (issue.minimum === 1 && issue.origin === 'array') return 'Choose at least one.';
      return `${issue.inclusive ? 'At least' : 'More than'} ${bound(issue.minimum, issue.origin)}`;
    case 'invalid_type':
      if (issue.input === null) return 'Fill this in.';
      if (issue.expected === 'int') return 'Give a whole number.';
      return issue.expected === 'number' ? 'Give a number.' : 'That is the wrong kind of value.';
    case 'invalid_value':
      return 'That is not one of the choices.';
    case 'unrecognized_keys':
      return 'It holds something that this version does not know.';
  }
  if (issue.code === 'invalid_format' && issue.format === 'email') return 'Give one email address.';
  if (issue.message.includes('ISO 8601')) return 'Give a whole date.';
  // Our own schemas word their complaints in lower case, and Zod does not.
  if (!/^[a-z]/.test(issue.message)) return 'That cannot be used here.';
  return `${issue.message.replace(/^expected/, 'give').replace(/^./, (first) => first.toUpperCase())}.`;
}

/** `timeframes.0.skill_ids` reads "Timeframes 1 skill". */
const labelOf = (path: string): string =>
  path
    .replace(/(?<=\.)\d+\b/g, (index) => String(Number(index) + 1))
    .replace(/_ids?\b/g, '')
    .replace(/[._]/g, ' ')
    .replace(/^./, (first) => first.toUpperCase());

/** A schema's complaints in a form's words, the first for each field. Parse with `reportInput`. */
export function faultsOf({ issues }: z.ZodError): Required<ForTrader> {
  const fields: Record<string, string> = {};
  for (const issue of issues.slice(0, 50)) fields[issue.path.join('.')] ??= sentenceOf(issue);
  const labelled = Object.entries(fields).map(([path, fault]) => (path ? `${labelOf(path)}: ${fault}` : fault));
  return { fields, plain: labelled.slice(0, 5).join(' ') };
}
