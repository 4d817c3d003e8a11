import { z } from 'zod';
import { actorSchema } from '../actor';
import { id, listed, paging, waitSeconds } from './fields';
import { family } from './operation';

const operation = family('Jobs');

export const JOB_STATES = ['running', 'done', 'failed', 'cancelled', 'interrupted'] as const;

const jobSummarySchema = z.object({
  id: z.string(),
  kind: z.string(),
  title: z.string(),
  /** The record that the job works on, such as a backtest. */
  subject_id: z.string().nullable(),
  state: z.enum(JOB_STATES),
  /** From 0 to 1, or null while the size of the work is unknown. */
  progress: z.number().nullable(),
  step: z.string().nullable(),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
  started_by: actorSchema,
  started_at: z.string(),
  ended_at: z.string().nullable(),
});

export const jobSchema = jobSummarySchema.extend({ result: z.record(z.string(), z.unknown()).nullable() });

export type JobSummary = z.infer<typeof jobSummarySchema>;
export type JobView = z.infer<typeof jobSchema>;

const jobId = id.describe('From the tool that started it, or get_briefing');

export const jobOperations = {
  get_job: operation({
    description:
      'Gets a long job’s state, its progress and, once it is done, its result. With wait_seconds it returns as ' +
      'soon as the job ends.',
    access: 'read',
    core: true,
    input: { job_id: jobId, wait_seconds: waitSeconds.default(0) },
    output: { job: jobSchema },
  }),
  list_jobs: operation({
    description: 'Lists long jobs such as imports and backtests, newest first. get_job has their results.',
    access: 'read',
    input: { state: z.enum(JOB_STATES).optional(), kind: z.string().max(40).optional(), ...paging },
    output: { jobs: z.array(jobSummarySchema), ...listed },
  }),
  cancel_job: operation({
    description: 'Asks a running job to stop. A job that has ended stays as it is, so a retry is safe.',
    access: 'write',
    idempotent: true,
    destructive: true,
    input: { job_id: jobId },
    output: { job: jobSchema },
  }),
};
