import type { HandlersFor } from '#shared/catalogue';
import type { jobOperations } from '#shared/catalogue/jobs';
import type { Jobs } from './jobs';

/** Long enough for most work to notice a cancel, so that the reply can show its end. */
const STOPPING_SECONDS = 3;

export const jobHandlers = (jobs: Jobs): HandlersFor<typeof jobOperations> => ({
  get_job: async ({ job_id, wait_seconds }, { signal }) => ({
    job: await jobs.wait(job_id, { seconds: wait_seconds, signal }),
  }),

  list_jobs: (input) => jobs.page(input),

  async cancel_job({ job_id }, { actor, signal }) {
    jobs.cancel(job_id, actor);
    return { job: await jobs.wait(job_id, { seconds: STOPPING_SECONDS, signal }) };
  },
});
