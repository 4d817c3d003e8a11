import { deflateSync, inflateSync } from 'node:zlib';
import { and, eq } from 'drizzle-orm';
import type { CycleRow, Transcript } from '#shared/catalogue/cycles';
import { notFound } from '#shared/errors';
import { type PageRequest, pageOfList } from '../../../platform/db/paging';
import type { Uses } from '../../../platform/events/foundation';
import { backtestCycles, type RecordedAnswer, recordedAnswers } from './tables';

export type RunRecord = ReturnType<typeof createRunRecord>;

/** What a model answered in backtests, and the cycles of each. */
export function createRunRecord({ db }: Uses<'db'>) {
  const { seq, cycle, backtestId } = backtestCycles;
  const rowOf = (row: { seq: number; cycle: Omit<CycleRow, 'id'> }): CycleRow => ({
    id: String(row.seq),
    ...row.cycle,
  });

  return {
    answerTo: (key: string) => db.select().from(recordedAnswers).where(eq(recordedAnswers.key, key)).get(),

    keepAnswer(answer: RecordedAnswer): void {
      db.insert(recordedAnswers).values(answer).onConflictDoUpdate({ target: recordedAnswers.key, set: answer }).run();
    },

    addCycle(id: string, made: Omit<CycleRow, 'id'>, transcript: Transcript): void {
      db.insert(backtestCycles)
        .values({ backtestId: id, cycle: made, transcript: deflateSync(JSON.stringify(transcript)) })
        .run();
    },

    page(id: string, request: PageRequest) {
      const rows = db.select({ seq, cycle }).from(backtestCycles).where(eq(backtestId, id)).orderBy(seq).all();
      return pageOfList('cycles', rows.map(rowOf), request);
    },

    cycle(id: string, cycleId: string): { cycle: CycleRow; transcript: Transcript } {
      const row = db
        .select()
        .from(backtestCycles)
        .where(and(eq(backtestId, id), eq(seq, Number(cycleId) || 0)))
        .get();
      if (!row) throw notFound('cycle', cycleId, 'list_backtest_cycles');
      return { cycle: rowOf(row), transcript: JSON.parse(inflateSync(row.transcript).toString()) };
    },
  };
}
