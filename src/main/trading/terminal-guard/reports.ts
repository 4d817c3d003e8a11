// What the guard writes: its status each second, and a record of what it did.
import { LINES, type LineCode } from '#engine/risk/lines';
import { type EpochMs, type Lots, MINUTE_MS, type Money, SECOND_MS } from '#shared/units';
import { fromSeconds, type Mailbox, PROTOCOL } from '../../markets/brokers/mt5/mailbox';
import { NEVER } from './terms';

const QUIET_MS = 10 * SECOND_MS;
/** It writes nothing while it waits for the broker's answer. */
const QUIET_WHILE_ACTING_MS = MINUTE_MS;

/** Why the guard may not trade, and what to do about it. */
const OBSTACLES: Record<string, [detail: string, fix: string]> = {
  disconnected: ['The terminal has no connection to the broker.', 'Check its connection and its login.'],
  algo_trading_off: ['Algo Trading is switched off in the terminal.', 'Press Algo Trading on its toolbar.'],
  program_not_allowed: [
    'The guard’s own permission to trade is off.',
    'Press F7 on its chart, and tick Allow Algo Trading.',
  ],
  account_read_only: ['The login may not trade.', 'Log in with the master password, not the investor password.'],
  broker_forbids: ['The broker does not let Expert Advisors trade on this account.', 'Ask it to allow them.'],
};

const obstacleOf = (name = '') => (name === 'none' ? null : (OBSTACLES[name] ?? ([name, ''] as [string, string])));

export interface GuardStatus {
  seenAt: EpochMs;
  isAlive: boolean;
  /** It is sending, or waits for a close to show. */
  isActing: boolean;
  obstacle: [detail: string, fix: string] | null;
  termsId: string;
}

export function readStatus(mailbox: Mailbox, now: EpochMs): GuardStatus | null {
  const [protocol, time, mode, obstacle, termsId = ''] = mailbox.read('guard-status.txt')?.[0] ?? [];
  if (protocol !== PROTOCOL) return null;
  const seenAt = fromSeconds(time);
  const isAlive = Math.abs(now - seenAt) <= (mode === 'acting' ? QUIET_WHILE_ACTING_MS : QUIET_MS);
  return { seenAt, isAlive, isActing: isAlive && mode === 'acting', obstacle: obstacleOf(obstacle), termsId };
}

interface Sweeping {
  revision: string;
  closes: boolean;
  tickets: string[];
}

type Reached = { code: LineCode; set: number; level: Money; size: Money; until: EpochMs | null; equity: Money };

export type Deed = { time: EpochMs } & (
  | ({ kind: 'breach' } & Reached & Sweeping)
  | ({ kind: 'curfew'; from: EpochMs } & Sweeping)
  | { kind: 'alternative' }
  | { kind: 'close' | 'cancel'; ticket: string; symbol: string; retcode: number; volume: Lots }
  | { kind: 'blocked'; why: string }
  | { kind: 'reset'; dayStart: EpochMs; openingFloat: Money }
);

const sweeping = (revision: string, [closes, ...tickets]: string[]) => ({ revision, closes: closes === '1', tickets });

function deedOf([kind, seconds, ...fields]: string[]): Deed | null {
  const time = fromSeconds(seconds);
  const [first = '', second = ''] = fields;
  switch (kind) {
    case 'breach': {
      const [set = 0, level = 0, size = 0, until = 0, equity = 0] = fields.slice(2, 7).map(Number);
      const line = { code: second as LineCode, level, size, until: until === NEVER ? null : until * SECOND_MS };
      const isWhole = Object.hasOwn(LINES, second) && fields.length >= 8;
      return isWhole ? { kind, time, set, equity, ...line, ...sweeping(first, fields.slice(7)) } : null;
    }
    case 'curfew':
      return { kind, time, from: fromSeconds(second), ...sweeping(first, fields.slice(2)) };
    case 'alternative':
      return { kind, time };
    case 'close':
    case 'cancel':
      return { kind, time, ticket: first, symbol: second, retcode: Number(fields[2]), volume: Number(fields[3]) };
    case 'blocked':
      return { kind, time, why: obstacleOf(first)?.[0] ?? '' };
    case 'reset':
      return { kind, time, dayStart: fromSeconds(first), openingFloat: Number(second) };
    default:
      return null;
  }
}

/** A line that a power cut has mangled is passed over. */
export const deedsOf = (rows: string[][]): Deed[] =>
  rows
    .flatMap((row) => deedOf(row) ?? [])
    .filter((deed) => !Object.values(deed).some(Number.isNaN) && !Number.isNaN(new Date(deed.time).getTime()));
