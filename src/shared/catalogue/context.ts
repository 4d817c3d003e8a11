import { z } from 'zod';
import { actorSchema } from '../actor';
import { FEED_KINDS } from '../trading';
import { accountId, id, listed, paging, time } from './fields';
import { family } from './operation';

const operation = family('Library');

export const SENTIMENTS = ['bullish', 'bearish', 'neutral'] as const;

export const skillIds = z.array(id).max(5).describe('From list_skills');

/** Which market, and which moment of it. */
export const moment = {
  as_of: time.optional().describe('An earlier market time, at which the data is cut; now if omitted'),
  account_id: accountId,
};

export const generationFields = {
  ...moment,
  skill_ids: skillIds.optional().describe('In place of its own, this once'),
};
export const started = { job_id: z.string() };

const sentimentSchema = z.object({
  bias: z.enum(SENTIMENTS),
  confidence: z.number(),
  citations: z.array(z.object({ title: z.string(), url: z.string().nullable() })),
  expires_at: z.string(),
});

/** What a model or an agent wrote for a preparation package, a profile or a sentiment package. */
export const analysisSchema = z.object({
  id: z.string(),
  subject_id: z.string(),
  subject_revision: z.number(),
  symbol: z.string(),
  feed: z.enum(FEED_KINDS),
  as_of: z.string(),
  /** It speaks of a time that had already passed when it was written. */
  backdated: z.boolean(),
  text: z.string(),
  sentiment: sentimentSchema.nullable(),
  could_not_know: z.array(z.string()),
  /** Who wrote it, or who asked the model to. */
  author: actorSchema,
  model: z.string().nullable(),
  created_at: z.string(),
});

export type Sentiment = z.infer<typeof sentimentSchema>;
export type Analysis = z.infer<typeof analysisSchema>;

export const analysisOperations = {
  list_analyses: operation({
    description: 'Lists what was written for a package or profile, newest first.',
    access: 'person',
    input: { subject_id: id, ...paging },
    output: { analyses: z.array(analysisSchema), ...listed },
  }),
  get_analysis_prompt: operation({
    description: 'Gets the text that the model was sent for an analysis.',
    access: 'person',
    input: { analysis_id: id },
    output: { prompt: z.string().nullable() },
  }),
  discard_analysis: operation({
    description: 'Withdraws an analysis, so that sessions read the one before it.',
    access: 'person',
    input: { analysis_id: id },
    output: {},
  }),
};
