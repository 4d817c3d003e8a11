import { describe, expect, it } from 'vitest';
import type { Deal } from '#engine/holdings';
import { NO_LIMITS } from '#shared/limits';
import { DAY_MS, MINUTE_MS } from '#shared/units';
import { startFoundation } from '../../../../../tests/support/foundation';
import type { Venue } from '../../../markets/accounts/venues';
import { createDealStore } from './deal-store';
import type { Sight } from './ledger';
import { createPasts } from './past';

const VENUE = {
  key: 'live:Broker/1',
  account: { currency: 'USD' },
  feed: { era: () => 'one' },
  reader: { historyMayLag: true },
} as Venue;

/** An account that was first seen flat, with a balance of 100,000. */
function startAccount() {
  const { db, clock } = startFoundation();
  const deals = createDealStore(db);
  let pasts = createPasts(db, deals);

  function historyAt(balance: number, { positions = [] as object[], unexplained = [] as object[] } = {}) {
    const sight = { state: { balance, positions }, unexplained } as Sight;
    return pasts.historyOf(VENUE, NO_LIMITS, sight, clock.now());
  }
  const openingBalance = (...seen: Parameters<typeof historyAt>) => historyAt(...seen).dayStartBalance;
  openingBalance(100_000);
  clock.sleep(MINUTE_MS);

  return {
    clock,
    openingBalance,
    unshownLoss: (balance: number) => historyAt(balance).unshownLoss ?? 0,
    restart() {
      pasts = createPasts(db, deals);
    },
    list(kind: Deal['kind'], profit: number, time = clock.now()) {
      const trade = { ticket: '1', tag: null, symbol: 'EURUSD', side: 'buy', volume: 1, price: 1.1 } as const;
      deals.insert(VENUE, { ...trade, id: kind, kind, profit, commission: 0, swap: 0, reason: 'order', time });
    },
  };
}

describe('the day’s opening balance', () => {
  it('stays when a whole trade is listed before it reaches the balance, across a restart too', () => {
    const account = startAccount();
    account.list('in', 0);
    account.list('out', -4000);
    expect(account.openingBalance(100_000)).toBe(100_000);
    account.restart();
    expect([account.openingBalance(100_000), account.openingBalance(96_000)]).toEqual([100_000, 100_000]);
  });

  it('stays when a trade of ours reaches the balance before any of its deals is listed', () => {
    expect(startAccount().openingBalance(104_000, { unexplained: [{}] })).toBe(100_000);
  });

  it('follows a withdrawal whose deal is to come', () => {
    expect(startAccount().openingBalance(90_000)).toBe(90_000);
  });

  it('goes back at once when what looked like a withdrawal turns out to be a loss', () => {
    const account = startAccount();
    account.openingBalance(96_000);
    account.clock.sleep(MINUTE_MS);
    account.list('in', 0);
    account.list('out', -4000);
    expect(account.openingBalance(96_000, { unexplained: [{}] })).toBe(100_000);
  });

  it('takes in an earlier trade that the history loads late', () => {
    const account = startAccount();
    account.list('in', 0, account.clock.now() - 2 * MINUTE_MS);
    account.list('out', -4000, account.clock.now() - 2 * MINUTE_MS);
    expect(account.openingBalance(100_000)).toBe(104_000);
  });

  it('is not taken from an earlier day after a restart, whose missing deals would count as today’s', () => {
    const account = startAccount();
    account.clock.sleep(DAY_MS);
    account.restart();
    expect(account.openingBalance(96_000, { positions: [{ ticket: '2', volume: 1 }] })).toBe(96_000);
  });
});

describe('a fall in the balance that no deal explains', () => {
  it('counts against entries for five minutes, across a restart too', () => {
    const account = startAccount();
    account.restart();
    expect(account.unshownLoss(96_000)).toBe(4000);
    account.clock.sleep(4 * MINUTE_MS);
    account.restart();
    expect(account.unshownLoss(96_000)).toBe(4000);
    account.clock.sleep(MINUTE_MS);
    expect(account.unshownLoss(96_000)).toBe(0);
  });

  it('is measured from the last balance, when a profit was booked before a restart', () => {
    const account = startAccount();
    account.list('in', 0);
    account.list('out', 2000);
    expect(account.unshownLoss(102_000)).toBe(0);
    account.restart();
    expect(account.unshownLoss(99_000)).toBe(3000);
  });

  it('is not hidden by a profit that is listed at the same look', () => {
    const account = startAccount();
    account.list('in', 0);
    account.list('out', 2000);
    account.restart();
    expect(account.unshownLoss(99_000)).toBe(3000);
  });

  it('stops counting once its deal is listed', () => {
    const account = startAccount();
    account.unshownLoss(90_000);
    account.list('transfer', -10_000);
    expect([account.unshownLoss(90_000), account.openingBalance(90_000)]).toEqual([0, 90_000]);
  });

  it('is not seen in an old deposit that the history loads late', () => {
    const account = startAccount();
    account.list('transfer', 100_000, account.clock.now() - 30 * DAY_MS);
    expect(account.unshownLoss(100_000)).toBe(0);
  });
});
