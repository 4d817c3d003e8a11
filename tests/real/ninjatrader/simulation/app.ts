import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { AppError } from '#shared/errors';
import type { Broker } from '../../../../src/main/markets/brokers/broker';
import { addOnFolder } from '../../../../src/main/markets/brokers/ninjatrader/add-on';
import { createLink, type Link } from '../../../../src/main/markets/brokers/ninjatrader/link';
import { createNinjaTraderBroker } from '../../../../src/main/markets/brokers/ninjatrader/ninjatrader-broker';
import type { Call } from '../../../../src/main/markets/brokers/ninjatrader/protocol';
import type { Clock } from '../../../../src/main/platform/runtime/clock';
import { crashableApp } from '../../../simulation/app/crashable-app';
import type { Database } from '../../../simulation/app/database';
import { ACCOUNTS } from './scene';

type Options = Omit<Parameters<typeof crashableApp>[0], 'connect' | 'databasePath'> & {
  database: Database;
  folder: string;
  onCall(method: string, params: object): void;
  wrapBroker?: ((broker: Broker) => Broker) | undefined;
};

/** The safety core with the real adapter and link. What a dead app calls reaches nobody, and it hears no answer. */
export function appOnNinjaTrader({ folder, onCall, wrapBroker, ...options }: Options) {
  mkdirSync(addOnFolder(folder), { recursive: true });
  const never = new Promise<never>(() => {});
  const log = {
    info() {},
    warn() {},
    error: ({ err }: { err?: Error }, what: string) => options.onError(`${what}: ${err?.stack}`),
  } as Parameters<typeof createLink>[0]['log'];
  let life: { link: Link; core?: ReturnType<typeof app.start> };

  const app = crashableApp({
    ...options,
    databasePath: join(folder, 'app.db'),
    connect(accountId, { isDead }) {
      const own = life;
      const name = ACCOUNTS.find(({ id }) => id === accountId)?.name ?? 'Practice';
      const clock: Clock = {
        now: options.clock.now,
        after: (ms, run) => options.clock.after(ms, () => isDead() || run()),
      };
      const whileAlive =
        (call: Call): Call =>
        (...given) => {
          if (isDead()) return never;
          onCall(given[0], given[1]);
          return call(...given).finally(() => isDead() && never);
        };
      const link = { ...own.link, call: whileAlive(own.link.call), callNow: whileAlive(own.link.callNow) };
      const broker = createNinjaTraderBroker({
        clock,
        log,
        db: options.database.db,
        account: name,
        link() {
          if (name === 'Practice') throw new AppError('unavailable', 'It is archived.');
          return link;
        },
        currency: () => 'USD',
        commission: () => null,
        onNotice: (notice) => own.core?.inbox.post({ ...notice, category: 'risk', title: `${name}: ${notice.title}` }),
      });
      return wrapBroker?.(broker) ?? broker;
    },
  });

  return {
    ...app,
    start() {
      life = { link: createLink({ clock: options.clock, log, userFolder: folder }) };
      life.core = app.start();
      return life.core;
    },
    closeLink: () => life.link.close(),
  };
}
