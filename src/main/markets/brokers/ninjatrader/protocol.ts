// The app's half of resources/ninjatrader. Times are UTC, and money is in major units.
import type { Target } from '#engine/holdings';
import type { EpochMs, Price } from '#shared/units';
import type { ScriptMethods } from './scripts/methods';

type Tick = [time: EpochMs, bid: Price, ask: Price];
type BarRow = [closesAt: EpochMs, open: Price, high: Price, low: Price, close: Price, volume: number];

export interface ListedAccount {
  name: string;
  displayName: string;
  connection: string | null;
  connected: boolean;
  provider: string;
  currency: string;
  balance: number | null;
}

export interface Exits {
  stop: Price | null;
  target: Price | null;
  /** The targets before the last. Null leaves them as they are. */
  parts: Target[] | null;
  /** The keys of exits that were placed in NinjaTrader by other means, and that these take the place of. */
  replaces?: string[];
}

/** An execution, or for a `gap` a change of position that came with none. A `late` one is about a gap. */
export interface FillLine {
  kind: 'fill' | 'gap' | 'late';
  id: string;
  time: EpochMs;
  of: string | null;
  instrument: string;
  order: string | null;
  /** Negative for a sale. */
  quantity: number;
  price: Price | null;
  cost: number;
  pointValue: number;
}

export type Line =
  | FillLine
  | { kind: 'amended'; id: string; time: EpochMs; of: string; price: Price; cost: number }
  | { kind: 'notice'; id: string; time: EpochMs; title: string; body: string; critical: boolean }
  | { kind: 'start'; id: string };

export interface OrderInfo {
  /** It never changes, as NinjaTrader's own ids do. */
  key: string;
  instrument: string;
  side: 1 | -1;
  type: string;
  /** `missing` is not listed by a connection that is still loading, and `lost` has gone with no word of its end. */
  stage: 'sending' | 'resting' | 'changing' | 'missing' | 'lost' | 'ended';
  left: number;
  filled: number;
  /** How much of that is in the journal. */
  booked: number;
  limit: Price;
  stop: Price;
  time: EpochMs;
  expiresAt: EpochMs | null;
  /** An entry at the market, whose rest is about to be cancelled. */
  isBrief: boolean;
  rejected: boolean;
  /** Why it, or the latest change to it, was refused. */
  refusal: string | null;
  plan: Exits | null;
}

export interface HoldingInfo {
  instrument: string;
  net: number;
  /** Tells the position from a later one in the same instrument. */
  opened: number;
  /** False while NinjaTrader's orders, executions and position are at odds. */
  certain: boolean;
  price: Price | null;
  quote: Tick | null;
  /** For how long the add-on has been bringing its exits into line. Null once they are. */
  busyMs: number | null;
  /** The stop and the last target that it is bringing them to meanwhile. An older add-on does not say. */
  placing?: Pick<Exits, 'stop' | 'target'> | null;
  changing: boolean;
  refusal: string | null;
  pairs: { stop: string | null; target: string | null; isLast: boolean }[];
}

export interface StateInfo {
  currency: string;
  cash: number | null;
  unrealized: number | null;
  margin: number | null;
  journal: { run: string; from: number; total: number; lines: Line[] };
  holdings: HoldingInfo[];
  orders: OrderInfo[];
}

export interface PositionRef {
  instrument: string;
  opened: number;
  /** The position's present exits, where some are not yet the add-on's to keep. */
  adopt: Exits | null;
}

export interface Orders {
  open: {
    tag: string;
    instrument: string;
    side: 1 | -1;
    type: 'Market' | 'Limit' | 'StopMarket' | 'StopLimit';
    quantity: number;
    limit: Price;
    stop: Price;
    expiresAt: EpochMs | null;
    /** What does not fill at once is cancelled. */
    isBrief: boolean;
    plan: Exits;
  };
  close: { tag: string; position: PositionRef; quantity: number; leaves: number };
  amend: {
    levels: Exits;
    tightens: boolean;
    position?: PositionRef;
    order?: string;
    price: Price | null;
    booked: number;
  };
  cancel: { order: string };
}

type OrderMethods = {
  [Name in keyof Orders]: { params: Orders[Name] & { account: string; deadline: EpochMs }; result: true };
};

export interface Methods extends OrderMethods, ScriptMethods {
  accounts: { params: object; result: ListedAccount[] };
  state: { params: { account: string; run: string | null; from: number; about?: string }; result: StateInfo };
  instrument: {
    params: { instrument: string };
    result: { description: string; isFuture: boolean; tickSize: number; pointValue: number; currency: string };
  };
  quote: { params: { instrument: string }; result: Tick | null };
  tape: { params: { instrument: string; after: EpochMs; until: EpochMs }; result: Tick[] };
  bars: {
    params: { instrument: string; minutes: number | null } & ({ count: number } | { from: EpochMs; to: EpochMs });
    result: BarRow[];
  };
}

export type Call<Among extends keyof Methods = keyof Methods> = <Name extends Among>(
  method: Name,
  params: Methods[Name]['params'],
  options?: { timeoutMs?: number },
) => Promise<Methods[Name]['result']>;

const CURRENCIES: Record<string, string> = {
  UsDollar: 'USD',
  Euro: 'EUR',
  BritishPound: 'GBP',
  SwissFranc: 'CHF',
  JapaneseYen: 'JPY',
  CanadianDollar: 'CAD',
  AustralianDollar: 'AUD',
  NewZealandDollar: 'NZD',
  HongKongDollar: 'HKD',
  SingaporeDollar: 'SGD',
};

/** The ISO code, or NinjaTrader's own name for a rarer currency. */
export const currencyCode = (name: string): string => CURRENCIES[name] ?? name;

type Role = 'entry' | 'close' | 'stop' | 'target' | 'rescue' | 'undo';

export const keyFor = (role: Role, tag: string): string => `cs:${role}:${tag}`;

/** Null for an order that was placed in NinjaTrader by other means. */
export const roleOf = (key: string | null): Role | null => (/^cs:(\w+):/.exec(key ?? '')?.[1] as Role) ?? null;

export const tagOf = (key: string | null): string | null => /^cs:(?:entry|close):(.+)/.exec(key ?? '')?.[1] ?? null;

export const ticketOf = (key: string): string => (roleOf(key) === 'entry' ? (tagOf(key) as string) : key);
