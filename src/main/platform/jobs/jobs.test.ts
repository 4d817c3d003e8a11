import { once } from 'node:events';
import { expect, test } from 'vitest';
import { person } from '#shared/actor';
import { AppError } from '#shared/errors';
import { startFoundation } from '../../../../tests/support/foundation';
import { startRig } from '../../../../tests/support/rig';
import { jobHandlers } from './handlers';
import { createJobs, type JobContext } from './jobs';

const actor = person('window');
const context = { actor, signal: new AbortController().signal };
const job = { kind: 'import', title: 'Import EURUSD', actor };

async function untilStopped({ signal, progress }: JobContext): Promise<object> {
  progress(0.4, 'Reading');
  if (!signal.aborted) await once(signal, 'abort');
  throw signal.reason;
}

test('a result is kept across a restart', async () => {
  const base = startFoundation();
  const jobs = createJobs(base);
  const id = jobs.start(job, async () => ({ bars: 12 }));
  expect(jobs.isBusy()).toBe(true);
  await jobs.wait(id);
  expect(jobs.isBusy()).toBe(false);
  expect(createJobs(base).get(id)).toMatchObject({ state: 'done', progress: 1, result: { bars: 12 } });
});

test('a wait that runs out shows the progress, and a cancel stops the work', async () => {
  const base = startFoundation();
  const jobs = createJobs(base);
  const handlers = jobHandlers(jobs);
  const job_id = jobs.start(job, untilStopped);
  const waited = handlers.get_job({ job_id, wait_seconds: 5 }, context);
  await base.clock.advance(5000);
  expect((await waited).job).toMatchObject({ state: 'running', progress: 0.4, step: 'Reading' });
  expect((await handlers.cancel_job({ job_id }, context)).job).toMatchObject({ state: 'cancelled', error: null });
  expect((await handlers.cancel_job({ job_id }, context)).job.state).toBe('cancelled');
  expect(base.loggedErrors).toEqual([]);
});

test('a failure keeps its message, and only an unexpected one is logged', async () => {
  const base = startFoundation();
  const jobs = createJobs(base);
  const expected = await jobs.wait(jobs.start(job, () => Promise.reject(new AppError('bad_file', 'Line 3 is short.'))));
  expect(expected).toMatchObject({ state: 'failed', error: { code: 'bad_file', message: 'Line 3 is short.' } });
  expect(base.loggedErrors).toHaveLength(0);
  expect((await jobs.wait(jobs.start(job, () => Promise.reject(new Error('Oops'))))).error?.code).toBe('internal');
  expect(base.loggedErrors).toHaveLength(1);
});

test('a job is interrupted by a shutdown and by a crash', async () => {
  const base = startFoundation();
  const jobs = createJobs(base);
  const closed = jobs.start(job, untilStopped);
  await jobs.close();
  expect(jobs.get(closed).state).toBe('interrupted');
  const crashed = jobs.start(job, untilStopped);
  const restarted = createJobs(base);
  expect(restarted.get(crashed)).toMatchObject({ state: 'interrupted', error: { code: 'unavailable' } });
  expect(restarted.page({ state: 'interrupted', limit: 20 }).jobs.map(({ id }) => id)).toEqual([crashed, closed]);
});

test('an unknown job names the tool that lists them', async () => {
  const { agent } = await startRig();
  expect((await agent('list_jobs', {})).jobs).toEqual([]);
  await expect(agent('get_job', { job_id: 'nope' })).rejects.toThrow('list_jobs');
  await expect(agent('cancel_job', { job_id: 'nope' })).rejects.toThrow('list_jobs');
});
