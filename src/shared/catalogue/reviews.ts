import { z } from 'zod';
import { id } from './fields';
import { family } from './operation';

const operation = family('Journal');

export const RULE_FIELDS = ['setup', 'entry', 'risk', 'management', 'invalidation'] as const;

const rules = z.partialRecord(z.enum(RULE_FIELDS), z.string());

const reviewSchema = z.object({
  created_at: z.string(),
  trades: z.number(),
  cost_usd: z.number().nullable(),
  /** The model's words, in Markdown. */
  text: z.string(),
  /** One for each playbook. None is applied until the trader passes it to `update_playbook`. */
  suggestions: z.array(
    z.object({
      playbook_id: z.string(),
      name: z.string(),
      base_revision: z.number(),
      why: z.string(),
      before: rules,
      after: rules,
    }),
  ),
});

export type SessionReview = z.infer<typeof reviewSchema>;

export const reviewOperations = {
  review_session: operation({
    description: 'Has a model review a session’s latest closed trades and suggest playbook edits. It changes nothing.',
    access: 'person',
    input: { session_id: id },
    output: { job_id: z.string() },
  }),
  get_session_review: operation({
    description: 'Gets a session’s latest review, and the job that is writing a new one.',
    access: 'person',
    input: { session_id: id },
    output: { review: reviewSchema.nullable(), job_id: z.string().nullable() },
  }),
};
