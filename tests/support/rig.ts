import Sqlite from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { type Arguments, catalogue, type OperationName, type Output } from '#shared/catalogue';
import { unwrap } from '#shared/errors';
import { agent, type Caller, trader } from '../../src/main/app/api/callers';
import { createApp, type Surroundings } from '../../src/main/app/wiring/app';
import { randomIds } from '../../src/main/platform/runtime/ids';
import type { Toast } from '../../src/main/platform/runtime/toaster';
import { brokerTap } from './broker-tap';
import { tempFolder } from './files';
import { manualClock } from './manual-clock';
import { memoryKeyring } from './memory-keyring';
import { ROOT } from './processes';

export const NOW = Date.parse('2026-01-14T10:00:00Z');

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** The real app on a real database in this process, with a hand-driven clock. It is closed when the test ends. */
export async function startRig(
  overrides: Partial<Surroundings> = {},
  atEnd: (close: () => Promise<void>) => void = onTestFinished,
) {
  const folder = tempFolder();
  const databasePath = folder.file('app.db');
  const clock = manualClock(NOW);
  const tap = brokerTap();
  const keyring = memoryKeyring();
  const toasts: (Toast & { press(choice: string): void; showing: boolean })[] = [];
  const loggedErrors: unknown[] = [];

  const start = (path: string) =>
    createApp({
      databasePath: path,
      clock,
      newId: randomIds,
      log: { info() {}, warn() {}, error: (entry: unknown) => void loggedErrors.push(entry) },
      toaster: {
        show(toast, press) {
          const shown = { ...toast, press, showing: true };
          toasts.push(shown);
          return () => (shown.showing = false);
        },
      },
      mcpServer: { command: process.execPath, args: [], env: {} },
      installDir: ROOT,
      env: { COUNTERSIGN_OFFLINE: '1' },
      background: false,
      raiseUi() {},
      keepAwake() {},
      keyring,
      wrapConnectors: (connectors) => ({
        ...connectors,
        practice: (account) => tap.wrap(connectors.practice(account)),
      }),
      ...overrides,
    });

  let app = await start(databasePath);
  atEnd(async () => {
    await app.close();
    folder.remove();
    expect(loggedErrors).toEqual([]);
  });

  /** Every result is also checked against the operation's declared output. */
  const as =
    (caller: Caller) =>
    async <Name extends OperationName>(
      name: Name,
      input: Arguments<Name>,
      signal?: AbortSignal,
    ): Promise<Output<Name>> =>
      catalogue[name].output.parse(unwrap(await app.dispatch(caller, name, input, signal))) as Output<Name>;

  return {
    folder,
    databasePath,
    clock,
    tap,
    toasts,
    /** A test that expects an error in the log takes it out of here. */
    loggedErrors,
    app: () => app,
    as,
    agent: as(agent('Test agent', 'all')),
    trader: as(trader('window')),

    /** Reads or edits the database behind the app's back. */
    sql(query: string, ...values: unknown[]) {
      const sqlite = new Sqlite(databasePath);
      try {
        const statement = sqlite.prepare(query);
        return statement.reader ? (statement.all(...values) as Record<string, unknown>[]) : [statement.run(...values)];
      } finally {
        sqlite.close();
      }
    },

    async restart(whileOff?: () => unknown) {
      await app.close();
      await whileOff?.();
      app = await start(databasePath);
    },
  };
}
