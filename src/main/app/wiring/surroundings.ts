import type { Connectors } from '../../markets/accounts/venues';
import type { Host } from '../../platform/runtime/host';
import type { Toaster } from '../../platform/runtime/toaster';

export interface Surroundings extends Host {
  toaster: Toaster;
  /** Stands between the app and each broker adapter. */
  wrapConnectors?(connectors: Connectors): Connectors;
}
