import type { Command } from '#shared/catalogue/orientation';
import type { Connectors } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Keyring } from '../../platform/secrets/keyring';
import type { Toaster } from '../../trading/toasts/toaster';

/** Everything that the core takes from outside. A shell supplies it. */
export interface Surroundings extends Uses<'clock' | 'newId' | 'log'> {
  databasePath: string;
  /** The folder that holds `out`, `resources` and `docs`. */
  installDir: string;
  env: NodeJS.ProcessEnv;
  /** Started for a tool call or a command, not by the trader. Such an app resumes no autonomous session. */
  background: boolean;
  toaster: Toaster;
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
  /** Stands between the app and each broker adapter. */
  wrapConnectors?(connectors: Connectors): Connectors;
}
