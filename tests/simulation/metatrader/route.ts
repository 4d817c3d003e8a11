import { join } from 'node:path';
import { zoneNamed } from '#engine/zones';
import type { Broker } from '../../../src/main/markets/brokers/broker';
import { createMt5Broker } from '../../../src/main/markets/brokers/mt5/mt5-broker';
import type { Account } from '../accounts';
import type { Life, OpenRoute } from '../broker/direct-route';
import { openTerminal } from './terminal';
import { takeTurns } from './turns';

function fail(what: unknown): never {
  throw new Error(`The adapter met something that the simulation does not expect: ${JSON.stringify(what)}`);
}

/** The audit hears what passes between the app and the adapter, and a dead app hears nothing. */
function overheard({ feed, reader, sender, ...rest }: Broker, { hand, show }: Account, { isDead }: Life): Broker {
  const never = new Promise<never>(() => {});
  const whileAlive = <T>(answer: Promise<T>) => answer.finally(() => (isDead() ? never : null));
  return {
    ...rest,
    feed: {
      ...feed,
      symbols: () => whileAlive(feed.symbols()),
      contract: (symbol) => whileAlive(feed.contract(symbol)),
      quote: (symbol) => whileAlive(feed.quote(symbol)),
      subscribe: (listener) => feed.subscribe(async () => (isDead() ? undefined : listener())),
    },
    reader: {
      ...reader,
      state: () => whileAlive(reader.state()).then(show),
      deals: (since) => whileAlive(reader.deals(since)),
    },
    sender: {
      async send(instruction, terms) {
        if (isDead()) return never;
        await hand(instruction, terms);
        return whileAlive(sender.send(instruction, terms));
      },
    },
  };
}

/** Through the real adapter, the real sidecar that `command` starts, and the stand-in `MetaTrader5` module. */
export const metaTraderRoute =
  (folder: string, command: string[]): OpenRoute =>
  async (accounts, dice) => {
    const turns = takeTurns();
    const terminals = await Promise.all(
      accounts.map((account) => openTerminal(join(folder, account.name), account, dice, turns)),
    );
    const adapters: Broker[] = [];
    // A tick stands for seconds, in which an adapter looks again even if its last look was held up.
    const looksDue: (() => unknown)[] = [];
    return {
      async settle() {
        await turns.settle();
        for (const look of looksDue.splice(0)) void look();
        await turns.settle();
      },
      connect(account, life) {
        const { broker, controls } = createMt5Broker({
          clock: life.clock,
          login: `${account.name}/1`,
          log: { info() {}, warn() {}, error: fail },
          launch() {
            turns.startingFor(life.isDead);
            return { command, env: {}, terminalPath: terminals[accounts.indexOf(account)]?.path ?? '' };
          },
          currency: () => 'USD',
          zone: () => zoneNamed('NY+7'),
          shelf: () => fail('bars'),
          commission: () => (2 * account.terms.commission) / 100,
          onDoubt: (_symbol, doubt) => fail(doubt),
        });
        adapters.push(broker);
        account.counter.onNotice(async () => void looksDue.push(() => life.isDead() || controls.status()));
        return overheard(broker, account, life);
      },
      async close() {
        await Promise.all(adapters.map((adapter) => adapter.close()));
        await Promise.all(terminals.map((terminal) => terminal.close()));
        turns.close();
      },
    };
  };
