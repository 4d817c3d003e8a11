import { writeFileSync } from 'node:fs';
import { composeBrokers } from '../../src/main/app/brokers';
import { composeCore } from '../../src/main/app/core';
import { composeHistory } from '../../src/main/app/history';
import { composeJobs } from '../../src/main/app/jobs';
import { composeLibrary } from '../../src/main/app/library';
import { composeLimits } from '../../src/main/app/limits';
import { composeMarket } from '../../src/main/app/market';
import { composeSessions } from '../../src/main/app/sessions';
import type { Surroundings } from '../../src/main/app/surroundings';
import { composeTrading } from '../../src/main/app/trading';
import { composeWeb } from '../../src/main/app/web';
import type { Broker } from '../../src/main/brokers/broker';
import { memoryKeyring } from '../support/memory-keyring';
import { ROOT } from '../support/processes';

export type CrashableApp = ReturnType<typeof startCrashableApp>;

interface Options extends Pick<Surroundings, 'databasePath' | 'clock' | 'newId'> {
  connect(isDead: () => boolean): Broker;
  onError(entry: unknown): void;
}

/**
 * The real app up to its order path, on a real database. It can be killed between any two transactions:
 * the database is kept exactly as it then stood, and whatever the dead app does afterwards reaches nobody.
 */
export function startCrashableApp({ connect, onError, ...outside }: Options) {
  let remains: Buffer | null = null;
  let commitsLeft = Number.POSITIVE_INFINITY;
  const isDead = () => remains !== null;

  const core = composeCore({
    ...outside,
    clock: { now: outside.clock.now, after: (delayMs, run) => outside.clock.after(delayMs, () => isDead() || run()) },
    log: { info() {}, warn() {}, error: (entry: unknown) => isDead() || onError(entry) },
    installDir: ROOT,
    env: { COUNTERSIGN_OFFLINE: '1' },
    background: false,
    keyring: memoryKeyring(),
    toaster: { show: () => () => {} },
    mcpServer: { command: '', args: [], env: {} },
    raiseUi() {},
    keepAwake() {},
    onClose() {},
    neededWhile() {},
    hasOpenBusiness: () => false,
    wrapConnectors: (connectors) => ({ ...connectors, practice: () => connect(isDead) }),
  });
  const sqlite = core.db.$client;

  const transaction = sqlite.transaction.bind(sqlite);
  sqlite.transaction = ((work: (...given: unknown[]) => unknown) => {
    const run = transaction(work);
    return (...given: unknown[]) => {
      const result = run(...given);
      if (!sqlite.inTransaction && --commitsLeft === 0) remains = sqlite.serialize();
      return result;
    };
  }) as typeof sqlite.transaction;

  const parts = composeTrading(
    composeWeb(
      composeSessions(composeLimits(composeLibrary(composeMarket(composeHistory(composeBrokers(composeJobs(core))))))),
    ),
  );

  return {
    parts,
    isDead,
    crashAfter(commits: number): void {
      commitsLeft = commits;
    },
    /** Closes its files, and leaves the database as the crash left it. */
    bury(): void {
      const left = remains;
      remains ??= Buffer.alloc(0);
      parts.barStore.close();
      sqlite.close();
      if (left) writeFileSync(outside.databasePath, left);
    },
  };
}
