import { jobHandlers } from '../../platform/jobs/handlers';
import { createJobs } from '../../platform/jobs/jobs';
import type { Core } from './core';

export type WithJobs = ReturnType<typeof composeJobs>;

export function composeJobs(parts: Core) {
  const jobs = createJobs(parts);
  parts.neededWhile(jobs.isBusy);
  parts.onClose(jobs.close);
  return { ...parts, jobs, handlers: { ...parts.handlers, ...jobHandlers(jobs) } };
}
