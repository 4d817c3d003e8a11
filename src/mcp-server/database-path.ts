import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Not under AppData, which the Store build of Claude Desktop redirects for the programs that it starts. */
export const databasePathFrom = (env: NodeJS.ProcessEnv): string =>
  resolve(env.COUNTERSIGN_DB_PATH || env.CORTIQ_DB_PATH || join(homedir(), '.countersign', 'countersign.db'));
