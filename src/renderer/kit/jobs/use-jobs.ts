import { useQuery } from '@tanstack/react-query';
import { call } from '../api/client';

/** Starts and ends arrive as events. Progress is not recorded, so it is read while a job runs. */
const PROGRESS_MS = 400;

const TRAY_JOBS = 8;

export const useJob = (jobId: string) =>
  useQuery({
    queryKey: ['get_job', jobId, 'progress'],
    queryFn: async () => (await call('get_job', { job_id: jobId })).job,
    refetchInterval: ({ state }) => state.data?.state === 'running' && PROGRESS_MS,
  });

/** The latest jobs and any older one that still runs, newest first, so that a row stays put when its job ends. */
export const useTrayJobs = () =>
  useQuery({
    queryKey: ['list_jobs', 'tray'],
    async queryFn() {
      const running = (await call('list_jobs', { state: 'running', limit: 50 })).jobs;
      const latest = (await call('list_jobs', { limit: TRAY_JOBS })).jobs;
      const byId = new Map([...latest, ...running].map((job) => [job.id, job]));
      return [...byId.values()];
    },
    refetchInterval: ({ state }) => !!state.data?.some((job) => job.state === 'running') && PROGRESS_MS,
  });
