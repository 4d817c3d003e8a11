import type { Zone } from '#engine/zones';
import { type Check, failed, passed } from '#shared/checks';
import { type EpochMs, SECOND_MS } from '#shared/units';
import { MAX_SKEW_MS } from './feed';
import type { AccountInfo, TerminalInfo } from './protocol';
import { offsetOf, zoneFitting } from './server-time';

const OPTIONS = 'In the terminal, open Tools > Options > Expert Advisors';

const check = (name: string, ok: boolean, good: string, bad: string, fix: string): Check =>
  ok ? passed(name, good) : failed(name, bad, fix);

/** Four separate switches each leave prices working and make every order fail. */
export const checkSwitches = (terminal: TerminalInfo, account: AccountInfo): Check[] => [
  check(
    'Algo Trading',
    terminal.trade_allowed,
    'It is on.',
    'It is off, so the terminal refuses every order.',
    'Press Algo Trading on the terminal’s toolbar.',
  ),
  check(
    'Python API',
    !terminal.tradeapi_disabled,
    'It may trade.',
    'The terminal blocks orders from Python.',
    `${OPTIONS} and untick "Disable algorithmic trading via external Python API".`,
  ),
  check(
    'Trading permission',
    account.trade_allowed,
    'The login may trade.',
    'The login is read-only, or the broker has disabled the account.',
    'Log the terminal in with the master password, not the investor password. If it is, ask the broker.',
  ),
  check(
    'Expert Advisors',
    account.trade_expert,
    'The broker allows automated trading.',
    'The broker does not allow automated trading on this account.',
    'Ask the broker or prop firm to allow Expert Advisors.',
  ),
];

export function checkZone(zone: Zone, offsetMs: number | null, now: EpochMs): Check {
  const name = 'Time zone';
  if (offsetMs === null) {
    return passed(name, `${zone.name}, not verified: no prices are coming in.`);
  }
  const errorMs = offsetMs - offsetOf(zone, now);
  const fitting = zoneFitting(offsetMs, now);
  const zoneFits = fitting === zoneFitting(offsetOf(zone, now), now);
  return check(
    name,
    Math.abs(errorMs) <= MAX_SKEW_MS,
    `${zone.name} matches the broker’s clock.`,
    `Read as ${zone.name}, the broker’s clock is ${Math.round(errorMs / SECOND_MS)} s from this PC’s.`,
    zoneFits ? 'Set this PC’s clock from the internet.' : `In Accounts, set the account’s time zone to ${fitting}.`,
  );
}
