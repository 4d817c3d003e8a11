import { eq } from 'drizzle-orm';
import { type Actor, SYSTEM } from '#shared/actor';
import type { Input } from '#shared/catalogue';
import type { JobSummary, JobView } from '#shared/catalogue/jobs';
import { AppError, type ErrorBody, messageOf, notFound } from '#shared/errors';
import { SECOND_MS, toIso } from '#shared/units';
import { matches, newestFirst, pageOf } from '../db/paging';
import type { Foundation } from '../events/foundation';
import { within } from '../runtime/clock';
import { type JobRow, jobs } from './tables';

const MAX_RUNNING = 50;

export interface NewJob {
  kind: string;
  title: string;
  actor: Actor;
  subjectId?: string;
}

export interface JobContext {
  id: string;
  /** Fires on a cancel and at shutdown. The work must then settle soon: shutdown waits for it. */
  signal: AbortSignal;
  /** `fraction` runs from 0 to 1. It is kept in memory, so call it as often as you like. */
  progress(fraction: number | null, step?: string): void;
}

interface Running extends Pick<JobView, 'progress' | 'step'> {
  controller: AbortController;
  /** Who stopped it, and the state that this leads to. */
  stop?: { state: 'cancelled' | 'interrupted'; by: Actor };
  ended: Promise<void>;
}

type Ending = Pick<JobRow, 'state'> & Partial<Pick<JobRow, 'progress' | 'result' | 'error'>>;

const INTERRUPTED: ErrorBody = {
  code: 'unavailable',
  message: 'The app stopped before the job ended. Start it again.',
};

export type Jobs = ReturnType<typeof createJobs>;

export function createJobs({ db, changes, clock, newId, log }: Foundation) {
  const running = new Map<string, Running>();

  function summaryOf(row: JobRow): JobSummary {
    const live = running.get(row.id);
    return {
      id: row.id,
      kind: row.kind,
      title: row.title,
      subject_id: row.subjectId,
      state: row.state,
      progress: live ? live.progress : row.progress,
      step: live?.step ?? null,
      error: row.error,
      started_by: row.startedBy,
      started_at: toIso(row.startedAt),
      ended_at: row.endedAt === null ? null : toIso(row.endedAt),
    };
  }

  function get(id: string): JobView {
    const row = db.select().from(jobs).where(eq(jobs.id, id)).get();
    if (!row) throw notFound('job', id, 'list_jobs');
    return { ...summaryOf(row), result: row.result };
  }

  function end(id: string, ending: Ending, actor = SYSTEM): void {
    running.delete(id);
    changes.commit(() => {
      db.update(jobs)
        .set({ ...ending, ...(ending.state === 'interrupted' && { error: INTERRUPTED }), endedAt: clock.now() })
        .where(eq(jobs.id, id))
        .run();
      changes.record(actor, `job.${ending.state}`, id);
    });
  }

  function errorBodyOf(err: unknown, id: string): ErrorBody {
    if (err instanceof AppError) return { code: err.code, message: err.message };
    log.error({ err, job: id }, 'A job failed');
    return { code: 'internal', message: `The job failed inside the app: ${messageOf(err)}` };
  }

  async function run(id: string, live: Running, work: (job: JobContext) => Promise<object>): Promise<void> {
    const progress: JobContext['progress'] = (fraction, step) => {
      live.progress = fraction === null || Number.isNaN(fraction) ? null : Math.min(1, Math.max(0, fraction));
      live.step = step ?? live.step;
    };
    try {
      // Work that finishes in spite of a cancel has had its effects, so it counts as done.
      const result = await work({ id, signal: live.controller.signal, progress });
      end(id, { state: 'done', progress: 1, result: { ...result } });
    } catch (err) {
      const ending: Ending = live.stop ? { state: live.stop.state } : { state: 'failed', error: errorBodyOf(err, id) };
      end(id, { ...ending, progress: live.progress }, live.stop?.by);
    }
  }

  function stop(live: Running, how: NonNullable<Running['stop']>): void {
    live.stop ??= how;
    live.controller.abort();
  }

  const runningRows = () => db.select().from(jobs).where(eq(jobs.state, 'running')).all();
  for (const { id } of runningRows()) end(id, { state: 'interrupted' });

  return {
    get,
    isBusy: (): boolean => running.size > 0,
    running: (): JobSummary[] => runningRows().map(summaryOf),

    /** Gives the job's id at once. `work` begins after the caller's synchronous code, and its result is kept as JSON. */
    start({ actor, ...job }: NewJob, work: (job: JobContext) => Promise<object>): string {
      if (running.size >= MAX_RUNNING) {
        throw new AppError('rate_limited', `${MAX_RUNNING} jobs are running. Wait for one, or call cancel_job.`, {
          plain: `${MAX_RUNNING} jobs are running. Wait for one, or cancel it.`,
        });
      }
      const id = newId('job');
      changes.commit(() => {
        db.insert(jobs)
          .values({ ...job, id, state: 'running', startedBy: actor, startedAt: clock.now() })
          .run();
        changes.record(actor, 'job.started', id, { kind: job.kind });
      });
      const ended = Promise.resolve()
        .then(() => run(id, live, work))
        .catch((err) => log.error({ err, job: id }, 'A job’s end could not be saved'));
      const live: Running = { controller: new AbortController(), progress: null, step: null, ended };
      running.set(id, live);
      return id;
    },

    /** The job as it is when it ends, when `seconds` have passed or when `signal` fires, whichever is first. */
    async wait(id: string, { seconds, signal }: { seconds?: number; signal?: AbortSignal } = {}): Promise<JobView> {
      const live = running.get(id);
      if (!live || seconds === 0 || signal?.aborted) return get(id);
      await within(clock, (seconds ?? Infinity) * SECOND_MS, live.ended, signal);
      return get(id);
    },

    cancel(id: string, by: Actor): void {
      const live = running.get(id);
      if (live) stop(live, { state: 'cancelled', by });
    },

    page(filter: Input<'list_jobs'>) {
      const rows = newestFirst(db.select().from(jobs), jobs.seq, filter, [
        matches(jobs.state, filter.state),
        matches(jobs.kind, filter.kind),
      ]);
      return pageOf('jobs', rows, filter, summaryOf);
    },

    /** Interrupts every job, and waits until each has stopped. */
    async close(): Promise<void> {
      const all = [...running.values()];
      for (const live of all) stop(live, { state: 'interrupted', by: SYSTEM });
      await Promise.all(all.map(({ ended }) => ended));
    },
  };
}
