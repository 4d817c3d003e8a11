import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '#shared/errors';
import { connectToApp, type PipeClient } from '../../../mcp-server/pipe-client';

const POLL_MS = 100;
const MOST_POLLS = 150;

export const findRunningApp = (databasePath: string): Promise<PipeClient | null> =>
  connectToApp(databasePath, 'command', 'countersign');

/**
 * Either joins the app that has the database, or starts one with `start`, which gives null while the
 * database is locked. It keeps trying, since the lock's holder may be just starting or just quitting.
 */
export async function joinOrStart<T>(
  databasePath: string,
  start: () => Promise<T | null>,
): Promise<{ running: PipeClient } | { started: T }> {
  for (let poll = 0; poll < MOST_POLLS; poll++) {
    const running = await findRunningApp(databasePath);
    if (running) return { running };
    const started = await start();
    if (started) return { started };
    await sleep(POLL_MS);
  }
  throw new AppError(
    'conflict',
    `Another Countersign process has ${databasePath} and does not answer. Wait for it, or end it.`,
  );
}
