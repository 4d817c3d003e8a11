import { expect, onTestFinished } from 'vitest';
import type { Instruction } from '#engine/fills/instructions';
import type { Order } from '#engine/holdings';
import { zoneNamed } from '#engine/zones';
import { createMt5Broker } from '../../src/main/markets/brokers/mt5/mt5-broker';
import { openBarStore } from '../../src/main/markets/prices/bar-store';
import { tempFolder } from '../support/files';
import { manualClock } from '../support/manual-clock';
import { addTerminal, type Mt5Options } from '../support/mt5';
import { NOW } from '../support/rig';
import { sidecarCommand } from './terminal';

export const launchFor = (terminalPath: string) => ({
  command: sidecarCommand(),
  env: {},
  terminalPath,
});

export const BUY: Order = {
  symbol: 'EURUSD',
  side: 'buy',
  type: 'market',
  volume: 1,
  price: null,
  stopLoss: 1.095,
  takeProfit: 1.12,
  expiresAt: null,
};

/** The adapter and the real sidecar on a stand-in terminal, with no app around them. */
export async function startBareBroker({ now = NOW, ...options }: Mt5Options & { now?: number } = {}) {
  const folder = tempFolder();
  const clock = manualClock(now);
  const terminal = await addTerminal({ folder, clock }, options);
  const store = openBarStore(folder.file('bars'));
  const shelf = store.shelf('mt5');
  const login = `${terminal.account.server}/${terminal.account.login}`;
  const errors: unknown[] = [];
  const doubts: string[] = [];
  const { broker, controls } = createMt5Broker({
    clock,
    login,
    log: { info() {}, warn() {}, error: (entry: unknown) => void errors.push(entry) },
    launch: () => launchFor(terminal.path),
    currency: () => 'USD',
    zone: () => zoneNamed(options.timezone ?? 'NY+7'),
    shelf: () => shelf,
    commission: () => 7,
    onDoubt: (_symbol, doubt) => void doubts.push(doubt),
  });
  onTestFinished(async () => {
    await broker.close();
    store.close();
    folder.remove();
    expect(errors).toEqual([]);
  });
  await expect.poll(broker.offlineReason, { timeout: 30_000, interval: 10 }).toBeNull();

  const send = (instruction: Instruction, worstPrice: number | null = null) =>
    broker.sender.send(instruction, { tag: 'abc-0', login, worstPrice, veto: () => null });
  const buy = (order: Partial<Order> = {}, worstPrice: number | null = null) =>
    send({ kind: 'open', ...BUY, ...order }, worstPrice);
  const open = async (order?: Partial<Order>) => ((await buy(order)) as { ticket: string }).ticket;
  return { ...broker, broker, controls, login, terminal, clock, doubts, send, buy, open };
}
