import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '#shared/errors';
import type { Profile } from '#shared/pipe';
import { connectToApp, type PipeClient } from './pipe-client';

const POLL_MS = 50;
const START_WITHIN_MS = 40_000;

interface Options {
  databasePath: string;
  mainDir: string;
  profile: Profile;
  /** False for a relay that the app itself started, which must not bring back an app that is quitting. */
  mayStartApp: boolean;
  clientName(): string;
}

/**
 * Starts an app that outlives this process. The returned function gives what the app said once it has ended, which
 * shows as the closing of the stderr that it inherited.
 */
function startInBackground({ databasePath, mainDir }: Options): () => string | null {
  const child = spawn(process.execPath, [join(mainDir, 'start-app.js')], {
    env: { ...process.env, COUNTERSIGN_DB_PATH: databasePath },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  let said = '';
  let ended = false;
  child.stderr.setEncoding('utf8').on('data', (text) => (said = `${said}${text}`.slice(-1000)));
  child.on('error', (error) => ([said, ended] = [error.message, true]));
  child.on('close', () => (ended = true));
  (child.stderr as Socket).unref();
  child.unref();
  return () => (ended ? said.trim() : null);
}

/** The relay's connection to the app: made on demand, and made again after the app restarts. */
export function createAppLink(options: Options) {
  const connect = () => connectToApp(options.databasePath, options.profile, options.clientName());
  let link: Promise<PipeClient | null> = Promise.resolve(null);

  async function startAndConnect(): Promise<PipeClient> {
    if (!options.mayStartApp) throw new AppError('unavailable', 'Countersign is quitting.');
    const lastWords = startInBackground(options);
    let said: string | null = null;
    for (let waited = 0; waited < START_WITHIN_MS && said === null; waited += POLL_MS) {
      await sleep(POLL_MS);
      // Read first: a process that ends well has left an app that already answers.
      said = lastWords();
      const pipe = await connect();
      if (pipe) return pipe;
    }
    throw new AppError('unavailable', `Countersign could not be started. ${said || 'Ask the trader to open it.'}`);
  }

  /** Attempts are chained, so that calls which arrive together share one connection and start one app. */
  function chain<T extends PipeClient | null>(attempt: () => Promise<T>): Promise<T | PipeClient> {
    const next = link.then<T | PipeClient>((pipe) => (pipe?.isOpen() ? pipe : attempt()));
    link = next.catch(() => null);
    return next;
  }

  return {
    /** Lets a running app list this client before its first call. It starts nothing, and says whether one runs. */
    announce: (): Promise<boolean> => chain(connect).then(Boolean, () => false),
    open: (): Promise<PipeClient> => chain(async () => (await connect()) ?? startAndConnect()),
  };
}
