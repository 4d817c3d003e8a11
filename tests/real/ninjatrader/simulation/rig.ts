import { systemClock } from '../../../../src/main/platform/runtime/clock';
import { manualClock } from '../../../support/manual-clock';
import { NinjaTrader } from '../platform';
import { appOnNinjaTrader } from './app';
import type { Dice } from './dice';
import { startRelay } from './relay';
import { START } from './scene';

const REDIAL_MS = 500;

type Options = Omit<Parameters<typeof appOnNinjaTrader>[0], 'clock'> & {
  dice: Dice;
  install?: string[] | undefined;
  log(what: unknown): void;
};

/** The app, the relay and NinjaTrader, all on one manual clock. The adapter's timeouts are put on it too. */
export async function openRig({ dice, install, log, ...options }: Options) {
  const clock = manualClock(START);
  const real = { ...systemClock };
  Object.assign(systemClock, { now: clock.now, after: clock.after });
  const nt = await NinjaTrader.start({ clock, install, stepped: true });
  // The add-on's threads run freely until their first wait, which must begin before the clock moves.
  await nt.settle();
  const relay = await startRelay({ nt, appFolder: options.folder, dice, clock, log });
  const app = appOnNinjaTrader({ ...options, clock });

  async function stopApp(): Promise<void> {
    await relay.loseApp();
    await app.closeLink();
  }

  return {
    clock,
    nt,
    relay,
    app,
    stopApp,

    async startApp() {
      const core = app.start();
      await relay.followApp();
      return core;
    },

    /** Lets time pass until `work` has ended. */
    async until<T>(work: Promise<T>): Promise<T> {
      let isOver = false;
      const ended = work.finally(() => (isOver = true));
      for (await relay.settle(); !isOver; await relay.settle()) await clock.advance(REDIAL_MS);
      return ended;
    },

    async close(): Promise<void> {
      app.end();
      await stopApp();
      relay.close();
      Object.assign(systemClock, real);
      await nt.stop();
    },
  };
}
