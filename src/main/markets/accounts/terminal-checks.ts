import { zoneNamed } from '#engine/zones';
import type { TerminalCheck } from '#shared/catalogue/terminals';
import type { Uses } from '../../platform/events/foundation';
import { checkSwitches, checkZone } from '../brokers/mt5/checks';
import { isHedging, serverKindOf } from '../brokers/mt5/protocol';
import { measureOffset } from '../brokers/mt5/server-time';
import type { Accounts } from './accounts';
import type { Account } from './tables';
import type { Terminals } from './terminals';

export type TerminalChecks = (accountId?: string) => Promise<TerminalCheck[]>;

/** Each check's name begins with its account's. Nothing in them is a login number or a balance. */
export function createTerminalChecks(needs: Uses<'clock'> & { accounts: Accounts; terminals: Terminals }) {
  const { clock, accounts, terminals } = needs;

  async function checksOf(account: Account): Promise<TerminalCheck[]> {
    if (!account.terminal) return [];
    const terminal = terminals.of(account);
    const status = await terminal.status();
    const outage = terminal.offlineReason();
    if (outage !== null || !status?.account) {
      return [{ name: 'Connection', ok: false, detail: 'The account is offline.', fix: outage ?? 'Try again.' }];
    }
    const about = [
      `${status.account.company}, ${account.server}`,
      `${serverKindOf(status.account)} server`,
      isHedging(status.account) ? 'hedging' : 'netting',
      `terminal build ${status.terminal.build}.`,
    ];
    const offsetMs = await measureOffset(terminal.latestTick, clock).catch(() => null);
    return [
      { name: 'Connection', ok: true, detail: about.join('; '), fix: null },
      ...checkSwitches(status.terminal, status.account),
      checkZone(zoneNamed(account.terminal.timezone), offsetMs, clock.now()),
      ...[...terminal.doubts].map(([symbol, detail]) => {
        return { name: `Tick value of ${symbol}`, ok: false, detail, fix: 'Report the tick value to the broker.' };
      }),
    ];
  }

  const checkTerminals: TerminalChecks = async (accountId) => {
    const chosen = accountId === undefined ? accounts.list() : [accounts.get(accountId)];
    const named = chosen.map(async (account) =>
      (await checksOf(account)).map((check) => ({ ...check, name: `${account.name}: ${check.name}` })),
    );
    return (await Promise.all(named)).flat();
  };
  return checkTerminals;
}
