import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from '#shared/catalogue/orientation';
import type { Shown } from '#shared/pipe';
import { MAIN_FORMAT } from '../../platform/db/database';
import { createDiskRoom } from '../../platform/db/disk-room';
import { lockInstance } from '../../platform/db/instance-lock';
import { storedVersion } from '../../platform/db/open';
import { pendingRestore } from '../../platform/db/restore';
import { systemClock } from '../../platform/runtime/clock';
import { randomIds } from '../../platform/runtime/ids';
import { type Log, openLog } from '../../platform/runtime/log';
import { createDesktopToaster, type Toaster } from '../../platform/runtime/toaster';
import { listenOnPipe } from '../api/pipe-server';
import { createApp } from '../wiring/app';
import { serveAgents } from './agents-over-http';

export interface Installation {
  databasePath: string;
  /** The folder of the built entry points. */
  mainDir: string;
}

export interface ShellHooks {
  background: boolean;
  raiseUi(): void;
  keepAwake?(awake: boolean): void;
  /** Answers a second `countersign` command. A shell without it serves no clients. */
  show?(port: number | undefined): Promise<Shown>;
  createToaster?: ((log: Log) => Toaster) | undefined;
}

export const rendererDirOf = ({ mainDir }: Installation): string => join(mainDir, '../renderer');

const mcpServerOf = ({ databasePath, mainDir }: Installation): Command => ({
  command: process.execPath,
  args: [join(mainDir, 'mcp-server.js')],
  env: { COUNTERSIGN_DB_PATH: databasePath, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) },
});

/** Runs the core on a database, for either shell. Null when another process has that database. */
export async function startInstance(installation: Installation, hooks: ShellHooks) {
  const { background, raiseUi, show, createToaster = createDesktopToaster, keepAwake = () => {} } = hooks;
  const { databasePath } = installation;
  mkdirSync(dirname(databasePath), { recursive: true, mode: 0o700 });
  createDiskRoom(installation).makeRoom();
  // Before the lock and the log, so that nothing is left beside a file that is not ours.
  if (pendingRestore(databasePath) === null) storedVersion(databasePath, MAIN_FORMAT);
  const unlock = lockInstance(databasePath);
  if (!unlock) return null;

  const log = openLog(`${databasePath}.log`);
  // Stops and protections must outlive a bug in some unrelated background task.
  process.on('unhandledRejection', (err) => log.error({ err }, 'A background task failed'));
  const installDir = join(installation.mainDir, '../..');
  const app = await createApp({
    databasePath,
    clock: systemClock,
    newId: randomIds,
    log,
    toaster: createToaster(log),
    mcpServer: mcpServerOf(installation),
    installDir,
    env: process.env,
    background,
    raiseUi,
    keepAwake,
  });
  if (show) await serveAgents(app, installDir);
  const pipe = show && (await listenOnPipe({ databasePath, dispatch: app.dispatch, clients: app.clients, show }));

  return {
    app,
    log,
    connections: () => pipe?.connections() ?? 0,
    async stop(): Promise<void> {
      pipe?.close();
      await app.close();
      unlock();
    },
  };
}
