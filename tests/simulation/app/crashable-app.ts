import { readFileSync, writeFileSync } from 'node:fs';
import type { Handlers, OperationName, Output } from '#shared/catalogue';
import type { Outcome } from '#shared/errors';
import type { Caller } from '../../../src/main/app/api/callers';
import { createDispatch, type Dispatch } from '../../../src/main/app/api/dispatch';
import type { Broker } from '../../../src/main/markets/brokers/broker';
import type { Life } from '../broker/direct-route';
import type { Database } from './database';
import { type Outside, startSafetyCore } from './safety-core';

export type CrashableApp = ReturnType<typeof crashableApp>;

interface Options extends Pick<Outside, 'databasePath' | 'clock' | 'newId'> {
  database: Database;
  connect(accountId: string, life: Life): Broker;
  wrapHandlers?: ((handlers: Handlers) => Handlers) | undefined;
  onCommit(): void;
  onError(what: string): void;
  onAnswer(name: string, outcome: Outcome): void;
}

/**
 * The safety core, which can be killed before or after any transaction. The database and the standing signatures
 * are kept exactly as they then stood, and whatever the dead app does afterwards reaches nobody.
 */
export function crashableApp({ database, connect, wrapHandlers, onCommit, onError, onAnswer, ...outside }: Options) {
  const standingPath = `${outside.databasePath}.standing`;
  let life: { standingAtDeath: Buffer | null } = { standingAtDeath: null };
  let stepsLeft = Number.POSITIVE_INFINITY;
  let dispatch: Dispatch;

  function kill(): void {
    life.standingAtDeath = readFileSync(standingPath);
    database.freeze();
  }

  database.onStep((committed) => {
    if (committed) onCommit();
    if (--stepsLeft === 0) kill();
  });

  function start() {
    const own: typeof life = { standingAtDeath: null };
    life = own;
    const isDead = () => own.standingAtDeath !== null;
    const { now, after } = outside.clock;
    const clock: Life['clock'] = { now, after: (delayMs, run) => after(delayMs, () => isDead() || run()) };
    const error = ({ err }: { err?: Error }, what: string) => isDead() || onError(`${what}: ${err?.stack}`);
    const core = startSafetyCore({
      ...outside,
      db: database.db,
      clock,
      log: { info() {}, warn() {}, error } as Outside['log'],
      connect: (accountId) => connect(accountId, { clock, isDead }),
    });
    const handlers = core.handlers as Handlers;
    dispatch = createDispatch(wrapHandlers?.(handlers) ?? handlers, core.log);
    return core;
  }

  return {
    start,
    isDead: () => life.standingAtDeath !== null,

    /** A step is the moment before a transaction, or after it. */
    crashAfter(steps: number): void {
      stepsLeft = steps;
    },

    /** Call it once the dead app has run out of things to do. */
    bury(): void {
      database.thaw();
      writeFileSync(standingPath, life.standingAtDeath as Buffer);
    },

    /** Stops it for good, so that the database can serve the next seed. */
    end(): void {
      life.standingAtDeath = Buffer.alloc(0);
    },

    /** Null for an error, and when the app died before it could answer. */
    async call<Name extends OperationName>(caller: Caller, name: Name, input: object): Promise<Output<Name> | null> {
      const callee = life;
      if (callee.standingAtDeath) return null;
      const outcome = await dispatch(caller, name, input);
      if (callee.standingAtDeath) return null;
      onAnswer(name, outcome);
      return 'result' in outcome ? (outcome.result as Output<Name>) : null;
    },
  };
}
