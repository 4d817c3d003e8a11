import { expect, it } from 'vitest';
import { poolOf } from '#engine/risk/pool';
import { manualClock } from '../../../../tests/support/manual-clock';
import { paperAccount } from '../../../../tests/support/risk';
import type { Venue, Venues } from '../../markets/accounts/venues';
import { createPeers } from './peers';
import type { Readings } from './readings';

const { snapshot } = paperAccount({}).trade(-1000).hold().look();
const PRICES: Record<string, number> = { 'EURUSD.m': 1.25, USDJPY: 160 };

const venueIn = (currency: string) =>
  ({
    key: currency,
    mode: 'live',
    money: 'real',
    account: { id: currency, name: currency, currency },
    offlineReason: () => null,
    feed: {
      kind: () => 'broker',
      now: () => snapshot.time,
      symbols: async () => Object.keys(PRICES).map((name) => ({ name })),
      quote: async (name: string) => ({ bid: PRICES[name], ask: PRICES[name] }),
    },
  }) as unknown as Venue;

it.each([
  ['EUR', 22_275_000, 125_000],
  ['JPY', 16_087_500, 62_500],
  ['CZK', 9_900_000, 0],
])(
  'a pool takes in a %s account at the broker’s rate, and with no rate counts its trades alone',
  async (currency, equity, risk) => {
    const venues = { all: () => ['USD', currency].map(venueIn), get: venueIn } as unknown as Venues;
    const readings = { read: async () => ({ onOwnDay: snapshot, onGlobalDay: snapshot }) } as unknown as Readings;
    const peers = await createPeers({ venues, clock: manualClock(0) }).readNow(venueIn('USD'), readings);
    expect(poolOf(snapshot, peers)).toMatchObject({
      equity,
      tradesToday: { all: 4 },
      exposures: [{ lossAtStop: 100_000 }, { lossAtStop: risk }],
    });
  },
);
