import type { Reason } from '#shared/denials';
import type { Limits } from '#shared/limits';
import type { Lots } from '#shared/units';
import type { Entry } from './entry';
import type { Exposure, RiskSnapshot } from './snapshot';

/** An entry before one set of limits. `others` is what else counts under them. */
export interface Case {
  limits: Limits;
  snapshot: RiskSnapshot;
  entry: Entry;
  others: Exposure[];
}

export interface Objection extends Reason {
  /** Present when a smaller volume could pass. */
  passesAt?(volume: Lots): boolean;
}

export type Rule = (given: Case) => Objection | Objection[] | null;
