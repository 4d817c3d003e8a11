import { type Reason, reason } from '#shared/denials';
import { leaderOf } from '../copies/lineage';
import { isEntry } from '../requests/leg';
import type { LegRecord } from '../requests/tables';
import { fellShort } from './outcome';

/** The legs that one which adds risk waits for. An exit waits for none. */
export interface Prerequisites {
  /** Those that end the trades it comes after. */
  exits: LegRecord[];
  /** The alternatives before it, so that a group is never placed without its first order. */
  alternatives: LegRecord[];
  /** The one that it copies. */
  leader: LegRecord | undefined;
}

export function prerequisitesOf(record: LegRecord, legs: readonly LegRecord[]): Prerequisites {
  const { after = [], group } = record.leg;
  const isEarlierAlternative = ({ leg, position }: LegRecord) =>
    group !== undefined && leg.group === group && position < record.position;
  return {
    exits: legs.filter(({ leg }) => leg.tradeId !== null && after.includes(leg.tradeId)),
    alternatives: legs.filter(isEarlierAlternative),
    leader: leaderOf(record, legs),
  };
}

/** Why a leg stays behind, once its prerequisites have ended. Null when it may go. */
export function heldBackBy({ exits, alternatives, leader }: Prerequisites): Reason[] | null {
  // An entry whose reply was lost has most likely arrived, and is watched for having not.
  const isLed = !leader || leader.status === 'done' || (leader.status === 'unknown' && isEntry(leader.leg));
  if (!isLed) return [];
  if (exits.some(fellShort))
    return [reason('earlier_leg_failed', 'The broker has not shown the old trade ended, so this was not sent.')];
  if (alternatives.some(fellShort)) return [reason('earlier_leg_failed', 'An earlier alternative was not placed.')];
  return null;
}
