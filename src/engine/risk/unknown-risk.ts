import { type Reason, reason } from '#shared/denials';
import type { Holding, Position } from '../holdings';
import type { Exposure } from './snapshot';

/** A holding whose contract cannot be read. Its zeros are never judged, since no entry passes beside it. */
export function unpricedExposure(held: Holding | Position, cause: string): Exposure {
  const { ticket, symbol, side, volume } = held;
  const money = { lossAtStop: null, unbookedLoss: 0, nightCost: 0, value: 0, long: '', short: '' };
  const state = { pending: !('profit' in held), foreign: false, inFlight: false };
  return { ticket, symbol, side, volume, ...state, ...money, unpriced: cause };
}

/** Each symbol that cannot be priced, with the cause. */
export const unpricedSymbols = (exposures: readonly Exposure[]): Map<string, string> =>
  new Map(exposures.flatMap(({ symbol, unpriced }) => (unpriced === undefined ? [] : [[symbol, unpriced]])));

/** For an exposure with no known loss at its stop. */
export function unknownRiskOf({ side, volume, symbol, unpriced }: Exposure): Reason {
  const [fault, advice] =
    unpriced === undefined ? ['has no stop-loss', 'Give it a stop or close it.'] : ['cannot be priced', unpriced];
  return reason('unknown_risk', `The ${side} of ${volume} ${symbol} ${fault}, so the worst case is unknown. ${advice}`);
}

/** Doubt denies entries whatever the limits, and whoever made the trade. */
export const reasonsOfUnpriced = (exposures: readonly Exposure[]): Reason[] =>
  exposures.filter(({ unpriced }) => unpriced !== undefined).map(unknownRiskOf);
