import { setImmediate as settle } from 'node:timers/promises';
import { AppError } from '#shared/errors';
import type { Broker } from '../../../src/main/markets/brokers/broker';
import type { Clock } from '../../../src/main/platform/runtime/clock';
import type { Account } from '../accounts';
import type { Dice } from '../dice';
import { dealOf } from './statement';

const NOT_CONNECTED = 'Not connected.';

/** One run of the app. Once it has crashed, nothing that it calls may happen or return. */
export interface Life {
  clock: Clock;
  isDead(): boolean;
}

/** How the app reaches its brokers for the length of one seed. */
interface Route {
  connect(account: Account, life: Life): Broker;
  /** Lets everything run that can. */
  settle(): Promise<void>;
  close(): Promise<void>;
}

export type OpenRoute = (accounts: Account[], dice: Dice) => Promise<Route>;

function notSimulated(): never {
  throw new Error('The simulated broker has no bars');
}

export function connectDirectly({ counter, hand, show, isOffline }: Account, { isDead }: Life): Broker {
  const never = new Promise<never>(() => {});

  function reach<T>(read: () => T): Promise<T> {
    if (isDead()) return never;
    return isOffline() ? Promise.reject(new AppError('unavailable', NOT_CONNECTED)) : Promise.resolve(read());
  }

  return {
    feed: {
      kind: () => 'broker',
      now: counter.now,
      era: () => 'one',
      zone: notSimulated,
      bars: notSimulated,
      moves: notSimulated,
      symbols: () => reach(() => counter.contracts),
      async contract(symbol) {
        const contract = counter.contracts.find(({ name }) => name === symbol);
        if (!contract) throw new AppError('not_found', `There is no symbol ${symbol}.`);
        return reach(() => contract);
      },
      quote: (symbol) => reach(() => counter.quote(symbol)),
      subscribe(onTick) {
        counter.onNotice(async () => (isDead() ? undefined : onTick()));
        return () => {};
      },
    },
    reader: {
      historyMayLag: true,
      state: () => counter.slowly(() => reach(() => show(counter.state()))) as never,
      deals: (since) =>
        reach(() =>
          counter
            .lines()
            .map(dealOf)
            .filter(({ time }) => time >= since),
        ),
    },
    sender: {
      async send(instruction, terms) {
        if (isDead()) return never;
        const delay = hand(instruction, terms);
        if (delay) await delay;
        if (isDead()) return never;
        const objection = isOffline() ? NOT_CONNECTED : terms.veto();
        if (objection) return { outcome: 'refused', message: objection };
        return counter.transmit(instruction, terms).then((result) => (isDead() ? never : result));
      },
    },
    offlineReason: () => (isOffline() ? NOT_CONNECTED : null),
    close() {},
  };
}

/** The faulty broker stands in for the adapter too. */
export const directRoute: OpenRoute = async () => ({ connect: connectDirectly, settle, close: async () => {} });
