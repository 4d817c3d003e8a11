import type { JobView } from '#shared/catalogue/jobs';
import type { Call } from './calls';

const BAR_WIDTH = 30;
const REDRAW_SECONDS = 0.1;
const CLEAR_LINE = '\r\x1b[K';

export function progressBar({ progress, step }: Pick<JobView, 'progress' | 'step'>): string {
  const filled = Math.round((progress ?? 0) * BAR_WIDTH);
  const percent = String(Math.floor((progress ?? 0) * 100)).padStart(3);
  return `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${percent}% ${step ?? ''}`;
}

/** Gives a job's result. Meanwhile a terminal shows its progress, and Ctrl+C cancels it. */
export async function followJob(call: Call, job_id: string): Promise<object> {
  const draw = (text: string) => process.stderr.isTTY && process.stderr.write(CLEAR_LINE + text);
  const cancel = () => void call('cancel_job', { job_id });
  process.once('SIGINT', cancel);
  try {
    for (;;) {
      const { job } = await call('get_job', { job_id, wait_seconds: REDRAW_SECONDS });
      if (job.result) return job.result;
      if (job.state !== 'running') throw new Error(job.error?.message ?? 'Cancelled. Nothing was changed.');
      draw(progressBar(job));
    }
  } finally {
    process.off('SIGINT', cancel);
    draw('');
  }
}
