import type { z } from 'zod';

/** A schema's complaint about a field, in a form's words. */
export function problemWith(issue: z.core.$ZodIssue | undefined): string | undefined {
  switch (issue?.code) {
    case 'too_big':
      return issue.origin === 'number' ? `At most ${issue.maximum}` : 'Too long';
    case 'too_small':
      return `${issue.inclusive ? 'At least' : 'More than'} ${issue.minimum}`;
    case 'invalid_type':
      return issue.expected === 'int' ? 'Give a whole number' : 'Give a number';
    default:
      return issue?.message.replace(/^expected/, 'Give');
  }
}
