import type { LegView } from '#shared/catalogue/execution';
import type { Account, Market } from './accounts';
import type { Change, Message, Records } from './app/records';
import type { Ticket } from './broker/book';
import type { Dice } from './dice';

export interface Flatten {
  /** What its preview listed. */
  listed: { account: Account; ticket: Ticket }[];
  closesPositions: boolean;
  /** Of one that a crash cut short, the trader cannot tell whether it stands. */
  standing: 'asked' | 'in doubt' | 'called off';
}

/** All that the trader has agreed to, as the trader knows it. */
interface Consent {
  /** Each approved request's legs, as its card showed them. */
  cards: Map<string, LegView[]>;
  /** The trader's own tickets, by their idempotency keys. */
  tickets: Map<string, { action?: string; symbol?: string; trade_id?: string; volume?: number }>;
  flattens: Flatten[];
  halted: boolean;
}

/** What the people and the auditors of one seed share. */
export interface Scene {
  dice: Dice;
  market: Market;
  records: Records;
  consent: Consent;
  now(): number;
  fail(violation: string): void;
  /** Counts something that a run must have met with to show anything. */
  note(sight: string): void;
}

export interface Auditor {
  /** Runs right after the transaction that made the change. */
  changed?(change: Change): void;
  posted?(message: Message): void;
  /** Runs before the app hears of a tick. What it returns runs afterwards, if the app has lived through it. */
  ticking?(): () => void;
  /** What is still wrong. Once the weather has cleared and time has passed, nothing may be. */
  owed?(traderHasAnswered: boolean): string[];
}
