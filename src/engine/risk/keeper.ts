import type { Reason } from '#shared/denials';
import { type Limits, NO_LIMITS } from '#shared/limits';
import { type Breach, followBreaches, type NextLook, nextLook, reasonOfBreach } from './breaches';
import type { Entry } from './entry';
import { checkEntry } from './rules';
import type { RiskSnapshot, Standing } from './snapshot';
import { createTally } from './tally';
import { markDay, type Watermarks, withMarks } from './watermarks';

export interface Look extends NextLook {
  snapshot: RiskSnapshot;
  /** Entries are denied while there is any. */
  breaches: Breach[];
  /** Those that this look found. */
  fresh: Breach[];
}

export type RiskKeeper = ReturnType<typeof createRiskKeeper>;

/** The rules with their memory, for a simulation that sees every moment of one account. The first set gives the day. */
export function createRiskKeeper(sets: readonly Limits[]) {
  const tally = createTally(sets[0] ?? NO_LIMITS);
  let marks: Watermarks | null = null;
  let breaches: Breach[] = [];

  function look(standing: Standing): Look {
    const now = { ...standing, ...tally.historyAt(standing) };
    marks = markDay(marks, now, true);
    const snapshot = withMarks(now, marks);
    const found = followBreaches(breaches, sets, snapshot);
    breaches = found.standing;
    return { snapshot, breaches, fresh: found.fresh, ...nextLook(sets, snapshot, breaches) };
  }

  return {
    book: tally.add,
    look,
    /** Why an entry may not be made at the moment of a look. */
    check: ({ snapshot, breaches }: Look, entry: Entry): Reason[] =>
      breaches.length > 0 ? breaches.map(reasonOfBreach) : checkEntry(sets, snapshot, entry),
  };
}
