import type { History, Standing } from '#engine/risk/snapshot';
import type { Money } from '#shared/units';
import type { Venue } from '../../markets/accounts/venues';

/** A venue as it stands, with its past cut into days both ways. */
export interface Reading {
  onOwnDay: Standing & History;
  onGlobalDay: Standing & History;
  /** What the broker lets it trade with. No limit is measured on these. */
  funds: { credit: Money; freeMargin: Money };
}

/** What the order path lets the rules see of its ledgers. */
export interface Readings {
  /** Asks the broker, and throws when it cannot be reached. */
  read(venue: Venue): Promise<Reading>;
  latest(venue: Venue): Reading | undefined;
  /** Why the last read failed, if it did. */
  lastFailure(venue: Venue): string | undefined;
  hasExposure(venue: Venue): boolean;
  hasTraded(venue: Venue): boolean;
}
