import { type FaultyBroker, faultyBroker } from './broker/faulty-broker';
import type { Dice } from './dice';

export const START = Date.parse('2026-01-14T10:00:00Z');
export const SESSION_ID = 'ses_0';
export const PAIRS = ['EURUSD', 'GBPUSD'] as const;
export const DAILY_LOSS_PERCENT = 3;
export const MULTIPLIER = 0.5;

/** The follower's broker has smaller lots, its own symbol names and prices a little apart. */
const ACCOUNTS = [
  {
    id: 'acc_0',
    name: 'Leader',
    suffix: '',
    offset: 0,
    terms: { deposit: 10_000_000, contractSize: 100_000, commission: 350 },
  },
  {
    id: 'acc_1',
    name: 'Follower',
    suffix: '.m',
    offset: 7,
    terms: { deposit: 6_000_000, contractSize: 10_000, commission: 40 },
  },
] as const;

export type Account = (typeof ACCOUNTS)[number] &
  FaultyBroker & {
    symbols: string[];
    floor: number;
    bidsSince(symbol: string, time: number): { low: number; high: number };
  };
export type Market = ReturnType<typeof openMarket>;

/** Two accounts, each hedging or netting, and the prices that they share. */
export function openMarket(dice: Dice, now: () => number) {
  const bids: Record<string, number> = { EURUSD: 110_000, GBPUSD: 130_000 };
  const pastBids: { pair: string; bid: number; until: number }[] = [];
  const accounts = ACCOUNTS.map((account): Account => {
    const { terms, suffix, offset } = account;
    const symbols = PAIRS.map((pair) => pair + suffix);
    const bidOf = (symbol: string) => (bids[symbol.slice(0, 6)] as number) + offset;
    const floor = (terms.deposit * (100 - DAILY_LOSS_PERCENT)) / 100;
    return {
      ...account,
      symbols,
      floor,
      bidsSince(symbol, time) {
        const past = pastBids.filter(({ pair, until }) => symbol.startsWith(pair) && until >= time);
        const seen = [bidOf(symbol), ...past.map(({ bid }) => bid + offset)];
        return { low: Math.min(...seen), high: Math.max(...seen) };
      },
      ...faultyBroker({ terms, symbols, netting: dice.chance(dice.habit === 'netting' ? 0.9 : 0.3), dice, now, bidOf }),
    };
  });
  return {
    accounts,
    leader: accounts[0] as Account,
    follower: accounts[1] as Account,
    account: (id: string) => accounts.find((account) => account.id === id) as Account,
    move(symbol: string, points: number): void {
      const pair = symbol.slice(0, 6);
      const bid = bids[pair] as number;
      pastBids.push({ pair, bid, until: now() });
      bids[pair] = bid + points;
    },
  };
}
