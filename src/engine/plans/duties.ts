import { type EpochMs, fromIso, type Lots, MINUTE_MS, type Price } from '#shared/units';
import type { ChangeWish } from '../drafting/wish';
import type { CancelAt } from '../holdings';
import type { Contract, Quote } from '../market';
import { partCalledFor } from './ladder';
import type { Plan, Progress } from './progress';
import { stopCalledFor } from './stops';

/** One step towards what a plan says should be working now. None of them can add risk. */
export type Duty =
  | { kind: 'alternative' | 'cancel_price' | 'cancel_time' | 'close_time' }
  | { kind: 'move'; stop: Price }
  | { kind: 'part'; volume: Lots };

export const reachesCancel = ({ price, way }: CancelAt, bid: Price): boolean => (bid - price) * way >= 0;

/** When the time stop falls due. One that counts from the fill waits for it. */
export function endOf({ rules }: Pick<Plan, 'rules'>, { volume, since }: Pick<Progress, 'volume' | 'since'>): EpochMs {
  const { close_at: at, close_after_minutes: minutes } = rules ?? {};
  const fromFill = minutes !== undefined && volume > 0 ? since + minutes * MINUTE_MS : Number.POSITIVE_INFINITY;
  return at === undefined ? fromFill : Math.min(fromIso(at), fromFill);
}

/**
 * All that a plan asks for at one moment, in order. Live trading and backtests both do just this. With no `market`,
 * it is what can be told without a price.
 */
export function dutiesOf(
  plan: Plan,
  progress: Progress,
  time: EpochMs,
  market: { contract: Contract; quote: Quote } | null,
): Duty[] {
  const { rules, cancelAt } = plan;
  const { resting, volume } = progress;
  // It comes before a time stop, which may be waiting to try again after a failure.
  const isBeaten = resting && progress.alternativeFilled;
  const duties: Duty[] = isBeaten ? [{ kind: 'alternative' }] : [];
  if (time >= endOf(plan, progress)) {
    if (volume > 0) return [...duties, { kind: 'close_time' }];
    return isBeaten ? duties : [{ kind: 'cancel_time' }];
  }

  if (resting && !isBeaten && cancelAt && market && reachesCancel(cancelAt, market.quote.bid))
    duties.push({ kind: 'cancel_price' });
  if (!rules || !market || volume === 0) return duties;

  const stop = stopCalledFor(rules, progress, market.contract, market.quote);
  if (stop !== null) duties.push({ kind: 'move', stop });
  const takesParts = rules.partial_exit_at_r !== undefined || !plan.targetsAtBroker;
  const part = takesParts ? partCalledFor(rules, progress, market.contract, market.quote) : null;
  if (part !== null) duties.push({ kind: 'part', volume: part });
  return duties;
}

export function wishOfDuty(duty: Duty, trade_id: string): ChangeWish {
  if (duty.kind === 'move') return { action: 'modify', trade_id, stop_loss: duty.stop };
  if (duty.kind === 'part') return { action: 'partial_close', trade_id, volume: duty.volume };
  return { action: duty.kind === 'close_time' ? 'close' : 'cancel', trade_id };
}
