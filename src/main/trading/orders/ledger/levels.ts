import { eq } from 'drizzle-orm';
import type { Levels } from '#engine/holdings';
import type { EpochMs } from '#shared/units';
import type { Db } from '../../../platform/db/database';
import { auditRecord } from '../../../platform/events/tables';
import type { LegRecord } from '../requests/tables';
import type { Trade } from './tables';

export interface LevelsAt extends Levels {
  time: EpochMs;
  /** The leg that put them there. None for a change made in the terminal. */
  leg: LegRecord | undefined;
}

/** A trade's stop and target at first and after each change, from the audit record, which knows of the terminal's too. */
export function levelsOf(db: Db, trade: Trade, legs: readonly LegRecord[]): LevelsAt[] {
  const changes = db
    .select()
    .from(auditRecord)
    .where(eq(auditRecord.subjectId, trade.id))
    .orderBy(auditRecord.seq)
    .all();
  // They come newest first, and on a paused replay many are sent at one time.
  const unmatched = legs
    .filter(({ status }) => status === 'done')
    .reverse()
    .sort((a, b) => (a.sentAt ?? 0) - (b.sentAt ?? 0));
  const levels: LevelsAt[] = [];
  for (const { at, detail } of changes) {
    const last = levels.at(-1);
    const { stopLoss = last?.stopLoss ?? null, takeProfit = last?.takeProfit ?? null } = (detail ??
      {}) as Partial<Trade>;
    if (last && last.stopLoss === stopLoss && last.takeProfit === takeProfit) continue;
    const place = unmatched.findIndex(
      ({ sent }) => sent && 'stopLoss' in sent && sent.stopLoss === stopLoss && sent.takeProfit === takeProfit,
    );
    const [leg] = place < 0 ? [] : unmatched.splice(place, 1);
    // The audit record keeps the wall clock, which is not a replay's.
    const time = (trade.feed === 'replay' ? (leg?.sentAt ?? last?.time) : at) ?? at;
    levels.push({ time: last ? Math.min(time, trade.closedAt ?? time) : trade.openedAt, stopLoss, takeProfit, leg });
  }
  return levels;
}
