import type { Reason } from '#shared/denials';
import type { Leg } from '../requests/leg';

/** A request's legs before they are judged, or the reasons why none could be made. */
export interface Draft {
  legs: Leg[];
  reasons: Reason[];
  notes: string[];
}

export const refusedDraft = (...reasons: Reason[]): Draft => ({ legs: [], reasons, notes: [] });
