import { pointOf, type SymbolSpec } from '#engine/market';
import { floorToStep, snapPrice } from '#engine/steps';
import type { Lots, Price } from '#shared/units';
import type { Feed } from '../../../markets/brokers/broker';
import type { Trade } from '../ledger/tables';
import type { Leg } from '../requests/leg';

const USUAL_STEP = 0.01;

const volumeOf = ({ instruction }: Leg): Lots => ('volume' in instruction ? instruction.volume : 0);

/** The steps of a copy's prices and volumes, or the usual ones while its broker is out of reach. */
export function stepsOf(copy: Trade, feed: Feed): Promise<Pick<SymbolSpec, 'tickSize' | 'volumeStep' | 'volumeMin'>> {
  const step = copy.unit === 'contracts' ? 1 : USUAL_STEP;
  return feed.contract(copy.symbol).catch(() => ({ tickSize: pointOf(copy), volumeStep: step, volumeMin: step }));
}

/** Another broker's price for the same thing can differ, so a level keeps its distance and not its number. */
export const shifted = (level: Price | null, offset: number, spec: Pick<SymbolSpec, 'tickSize'>): Price | undefined =>
  level === null ? undefined : snapPrice(level + offset, spec);

/** The copy's lots for each of the leader's, as they were approved. */
export const ratioOf = (copy: Leg, leader: Leg): number => volumeOf(copy) / volumeOf(leader);

/** The lots by which a copy is larger than its leader's volume warrants. Zero when too few to close. */
export function excessOf(
  copyVolume: Lots,
  leaderVolume: Lots,
  ratio: number,
  spec: Pick<SymbolSpec, 'volumeStep' | 'volumeMin'>,
): Lots {
  const excess = floorToStep(copyVolume - leaderVolume * ratio, spec.volumeStep);
  // What would be left must be a volume that the broker can hold.
  const most = floorToStep(copyVolume - spec.volumeMin, spec.volumeStep);
  return Math.min(excess, most) >= spec.volumeMin ? Math.min(excess, most) : 0;
}

/** A copy's entry, shrunk to the share of its leader that was filled. */
export async function inProportion(copy: Leg, leader: Leg, filled: Lots | null, feed: Feed): Promise<Leg> {
  const { instruction: order, risk } = copy;
  if (order.kind !== 'open' || filled === null || filled >= volumeOf(leader)) return copy;
  const exact = filled * ratioOf(copy, leader);
  // With its broker out of reach the copy is denied at sending, whatever its size.
  const volume = await feed.contract(order.symbol).then(
    ({ volumeStep }) => floorToStep(exact, volumeStep),
    () => exact,
  );
  return { ...copy, instruction: { ...order, volume }, risk: risk && Math.round((risk * volume) / order.volume) };
}
