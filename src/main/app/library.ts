import { dataPackageOf } from '../library/data-packages';
import type { WithMarket } from './market';

export type WithLibrary = ReturnType<typeof composeLibrary>;

export function composeLibrary(parts: WithMarket) {
  return { ...parts, dataPackageOf };
}
