import type { Command } from '#shared/catalogue/orientation';
import type { Clock } from './clock';
import type { NewId } from './ids';
import type { Keyring } from './keyring';
import type { Log } from './log';
import type { Toaster } from './toaster';

/** What the areas take from outside. A shell supplies it. */
export interface Host {
  clock: Clock;
  newId: NewId;
  log: Log;
  toaster: Toaster;
  databasePath: string;
  /** The folder that holds `out`, `resources` and `docs`. */
  installDir: string;
  env: NodeJS.ProcessEnv;
  /** Started for a tool call or a command, not by the trader. Such an app resumes no autonomous session. */
  background: boolean;
  /** Starts our stdio MCP server on this database. */
  mcpServer: Command;
  /** Brings the UI in front of the trader. */
  raiseUi(): void;
  /** Stops the PC from sleeping, or lets it again. */
  keepAwake(awake: boolean): void;
  /** Replaces the system's keyring. */
  keyring?: Keyring;
  /** Which network addresses `web_fetch` may reach, in place of the public ones. */
  mayFetch?(address: string): boolean;
  /** Replaces the disk's own answer. */
  freeBytes?(): number;
  /** Replaces the public key that the build was given for licences. */
  licenceKey?: string;
}

/** What the composition root supplies. Later areas answer its three questions, so ask none while areas are made. */
export interface Root {
  /** Runs at shutdown, last registered first. */
  onClose(close: () => unknown): void;
  /** While this holds, a background app does not exit for want of clients. */
  neededWhile(isBusy: () => boolean): void;
  hasOpenBusiness(filter: { accountId?: string; sessionId?: string }): boolean;
  /** The names of the active sessions that use a provider or an item. */
  usersOf(id: string): string[];
  hasReview(sessionId: string): boolean;
}
