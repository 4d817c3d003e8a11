import { describe, expect, it } from 'vitest';
import { legOf } from '../../../../../tests/support/legs';
import type { Venue } from '../../../markets/accounts/venues';
import type { Trade } from '../ledger/tables';
import { changeFor } from './wishes';

describe('the copy of a close', () => {
  const venue = { feed: { contract: async () => ({ volumeStep: 0.01, volumeMin: 0.01 }) } } as unknown as Venue;
  const copied = { copy: { id: 'trd_2', volume: 0.5 } as Trade, ratio: 0.5, ahead: 0 };
  const close = legOf({ kind: 'close', ticket: '1', symbol: 'EURUSD', volume: 0.4 });

  it.each([
    ['open', { action: 'partial_close', volume: 0.2 }],
    // A closed trade's volume is all that it ever held.
    ['closed', { action: 'flatten' }],
  ] as const)('follows a leader that is %s by the time that the copy is planned', async (status, wish) => {
    expect(await changeFor(venue, copied, { status, volume: 1 } as Trade, close)).toEqual({
      ...wish,
      trade_id: 'trd_2',
    });
  });
});
