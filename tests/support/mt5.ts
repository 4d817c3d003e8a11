import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { type Choices, connectStandIn } from '../mt5/connection';
import { startTerminal, type TerminalOptions } from '../mt5/terminal';
import type { Call } from './processes';
import type { Rig } from './rig';

export type Mt5Options = Omit<TerminalOptions, 'folder' | 'now'> &
  Pick<Choices, 'name' | 'label' | 'timezone' | 'commission_per_lot' | 'make_default'>;

/** A rig, or for a built app `{ folder, clock: systemClock, trader: served.call }`. */
interface Host {
  folder: Rig['folder'];
  clock: { now(): number; advance?(ms: number): Promise<void> };
  trader: Call;
}

const MOST_BEATS = 400;
let lastLogin = 5_012_000;

/** A stand-in terminal on the host's clock, which nothing is connected to yet. It is closed when the test ends. */
export async function addTerminal(host: Omit<Host, 'trader'>, options: Mt5Options = {}) {
  const login = options.login ?? ++lastLogin;
  const folder = host.folder.file(`MetaTrader ${login}`);
  const terminal = await startTerminal({ ...options, login, folder, now: host.clock.now });
  onTestFinished(terminal.close);
  return terminal;
}

/**
 * Connects a demo account through the real sidecar. It has 100,000 USD, and EURUSD stands at bid 1.10000 and
 * ask 1.10010 until `terminal.setPrice`. There is no commission.
 */
export async function addMt5Account(host: Host, options: Mt5Options = {}) {
  const { login, hedging, balance, suffix, serverClock, ...choices } = options;
  const terminal = await addTerminal(host, { login, hedging, balance, suffix, serverClock });
  const { id } = await connectStandIn(host.trader, terminal, choices);

  /** The app looks at a terminal once a second of its clock, and the answer takes real time. */
  async function beatUntil(holds: () => unknown): Promise<void> {
    for (let beat = 0; !(await holds()); beat++) {
      if (beat === MOST_BEATS) throw new Error(`Still false: ${holds}`);
      await host.clock.advance?.(1000);
      await sleep(Math.min(10 + 5 * beat, 100));
    }
  }

  function beats(count: number): Promise<void> {
    let passed = 0;
    return beatUntil(() => passed++ === count);
  }

  const view = async () => (await host.trader('list_accounts', {})).accounts.find((account) => account.id === id);
  await beatUntil(async () => (await view())?.online);
  return { accountId: id, terminal, beatUntil, beats, view };
}
