import { DAY_MS, type EpochMs, midnightOf } from './units';

/** A mandate's daily counters start over at midnight UTC. */
export const mandateDayOf = midnightOf;

/** How many daily allowances lie between now and a mandate's expiry. */
export const mandateDays = (from: EpochMs, until: EpochMs): number =>
  (mandateDayOf(until - 1) - mandateDayOf(from)) / DAY_MS + 1;

/** Begins the note of a request that got a card although its session has a mandate. */
export const OUTSIDE_MANDATE = 'Outside the mandate:';
