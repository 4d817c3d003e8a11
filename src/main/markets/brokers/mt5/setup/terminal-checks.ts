import { zoneNamed } from '#engine/zones';
import { type Check, passed } from '#shared/checks';
import type { Clock } from '../../../../platform/runtime/clock';
import type { BrokerAccount } from '../../adapter';
import { checkSwitches, checkZone } from '../checks';
import { isHedging, serverKindOf } from '../protocol';
import { measureOffset } from '../server-time';
import { requireTerminal } from './terminal';
import type { Terminals } from './terminals';

export async function checkTerminal(account: BrokerAccount, terminals: Terminals, clock: Clock): Promise<Check[]> {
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
    passed('Connection', about.join('; ')),
    ...checkSwitches(status.terminal, status.account),
    checkZone(zoneNamed(requireTerminal(account).timezone), offsetMs, clock.now()),
    ...[...terminal.doubts].map(([symbol, detail]) => {
      return { name: `Tick value of ${symbol}`, ok: false, detail, fix: 'Report the tick value to the broker.' };
    }),
  ];
}
