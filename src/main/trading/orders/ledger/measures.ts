import { type Contract, direction } from '#engine/market';
import { oneROf } from '#engine/plans/progress';
import { riskOf } from '#engine/pricing';
import type { LegRecord, TradeRequest } from '../requests/tables';
import { type Evidence, type Facts, volumeOf } from './evidence';
import type { Trade } from './tables';

/** What a trade takes from the entry leg that made it. */
export function ownedBy(
  { tag, leg }: LegRecord,
  request: Pick<TradeRequest, 'id' | 'sessionId'>,
  { status, volume, entryPrice, openedAt }: Facts,
) {
  const stop = 'stopLoss' in leg.instruction ? leg.instruction.stopLoss : null;
  return {
    requestId: request.id,
    sessionId: request.sessionId,
    orderType: leg.orderType,
    unit: leg.unit ?? ('lots' as const),
    risk: leg.risk,
    oneR: oneROf(leg.side, entryPrice, stop),
    group: leg.group ?? null,
    planTag: tag,
    planVolume: status === 'pending' || status === 'cancelled' ? 0 : volume,
    planSince: openedAt,
  };
}

/** Whether a trade's risk may still change with what its broker shows, so that its contract is needed. */
export const isBeingEntered = ({ requestId, confirmed, orderType }: Trade): boolean =>
  requestId !== null && (!confirmed || orderType !== 'market');

/** One R is fixed by the stop in force at the fill. Until then it follows the order. */
export function remeasured(before: Trade, facts: Facts, { deals }: Evidence, contract: Contract | undefined) {
  const { side } = before;
  const entries = deals.filter(({ kind }) => kind === 'in');
  const wasAddedTo = entries.some(({ order }) => order);
  const wasFilled = before.status !== 'pending' && before.confirmed;
  // A rollover can reach the list of positions before its deals, and moves only the price and the time.
  const isSameFill = wasFilled && facts.status === 'open' && facts.volume <= before.volume && !wasAddedTo;
  const { entryPrice, openedAt } = isSameFill ? before : facts;
  const measures: Partial<Trade> = { entryPrice, openedAt };
  if (before.planTag === null) return measures;

  const listed = facts.status === 'open' ? facts.volume : 0;
  const planVolume = Math.max(
    before.planVolume,
    listed,
    wasFilled ? 0 : volumeOf(entries.filter(({ order }) => !order)),
  );
  const hasGrown = planVolume > before.planVolume && !wasAddedTo && before.orderType !== 'market';
  const stop = before.status === 'pending' ? (facts.stopLoss ?? before.stopLoss) : before.stopLoss;
  const oneR = wasFilled ? before.oneR : (oneROf(side, entryPrice, stop) ?? before.oneR);
  Object.assign(measures, { planVolume, oneR }, !wasFilled && { planSince: openedAt });
  if (contract && oneR !== null && before.requestId !== null && (!wasFilled || hasGrown))
    measures.risk = riskOf(contract, side, planVolume || facts.volume, entryPrice, entryPrice - oneR * direction(side));
  return measures;
}
