import type { Account } from '../accounts';
import type { Records } from '../app/records';
import type { Ticket } from '../broker/book';

/** The trader answered for it before it arrived, and its account went out of reach before the app could see it. */
export const isOutOfSight = ({ tag }: Ticket, account: Account, records: Records): boolean =>
  account.isOffline() && records.legStatus(tag ?? '') === 'failed';
