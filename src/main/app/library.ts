import { dataPackageOf } from '../library/data-packages';
import { libraryHandlers } from '../library/handlers';
import { createLibrary } from '../library/library';
import type { WithMarket } from './market';

export type WithLibrary = ReturnType<typeof composeLibrary>;

export function composeLibrary(parts: WithMarket) {
  const library = createLibrary(parts);
  return {
    ...parts,
    library,
    dataPackageOf,
    handlers: { ...parts.handlers, ...libraryHandlers({ ...parts, library }) },
  };
}
