import type { ChangeWish } from '#engine/drafting/wish';
import { direction } from '#engine/market';
import { MINUTE_MS, SECOND_MS } from '#shared/units';
import { formatVolume, volumeText } from '#shared/volumes';
import type { Feed } from '../../../markets/brokers/broker';
import type { Ledger } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import { ACTIVE, hasFilled } from '../ledger/trade-store';
import type { LegRecord } from '../requests/tables';
import { type Copy, copiesOf, type Lead, type Records } from './lineage';
import { excessOf, shifted, stepsOf } from './proportion';

/** A copy gets this long to meet its own stop, target or exit rule after its leader has. */
const GRACE_MS = 3 * SECOND_MS;
/** An order leaves its broker's list a moment before its position or its deal appears. */
const VANISHED_GRACE_MS = 10 * SECOND_MS;
/** A copy's stop may trail its leader's by this share of the first stop's distance, as two fills differ. */
const STOP_LEEWAY = 0.1;

/** How a copy is out of step with its leader, and what would mend that, if anything. */
export interface Drift {
  state: string;
  why: string;
  wish: ChangeWish | null;
  graceMs: number;
}

const FILLED_ALONE: Drift = {
  wish: null,
  graceMs: MINUTE_MS,
  state: 'has filled alone',
  why: 'The order that it copies is still waiting.',
};

function outlived(copy: Trade, fate: string, graceMs = GRACE_MS): Drift {
  const wish = { action: copy.status === 'pending' ? 'cancel' : 'close', trade_id: copy.id } as const;
  return { wish, graceMs, state: `is still ${copy.status}`, why: `The trade that it copies ${fate}.` };
}

async function outgrown({ copy, ratio, ahead }: Copy, leader: Trade, feed: Feed): Promise<Drift | null> {
  if (copy.volume <= (leader.volume - ahead) * ratio) return null;
  const volume = excessOf(copy.volume, leader.volume - ahead, ratio, await stepsOf(copy, feed));
  if (volume === 0) return null;
  const led = hasFilled(leader) ? 'The trade that it copies holds' : 'The order that it copies is for';
  const why = `${led} ${volumeText(leader.volume, leader.unit)}, so it has ${formatVolume(volume, copy.unit)} too many.`;
  return {
    wish: { action: 'partial_close', trade_id: copy.id, volume },
    graceMs: GRACE_MS,
    state: 'is too large',
    why,
  };
}

async function leftBehind(copy: Trade, leader: Trade, { leg }: LegRecord, feed: Feed): Promise<Drift | null> {
  const first = leg.instruction.kind === 'open' ? leg.instruction.stopLoss : null;
  if (first === null || leader.stopLoss === null || leader.stopLoss === first || copy.stopLoss === null) return null;
  const offset = copy.entryPrice - leader.entryPrice;
  const behind = (leader.stopLoss + offset - copy.stopLoss) * direction(copy.side);
  if (behind <= Math.abs(leader.entryPrice - first) * STOP_LEEWAY) return null;
  const stop_loss = shifted(leader.stopLoss, offset, await stepsOf(copy, feed));
  const why = `The trade that it copies has its stop at ${leader.stopLoss}, and its own is at ${copy.stopLoss}.`;
  return {
    wish: { action: 'modify', trade_id: copy.id, stop_loss },
    graceMs: GRACE_MS,
    state: 'has a wider stop',
    why,
  };
}

export async function driftOf(
  copy: Trade,
  { tag, ratio }: Lead,
  feed: Feed,
  { requests, trades, ledger }: Records & { ledger: Ledger },
): Promise<Drift | null> {
  const led = requests.legTagged(tag);
  if (!led?.tradeId) return led?.status === 'failed' ? outlived(copy, 'was not carried out') : null;
  const leader = trades.get(led.tradeId);
  if (!ACTIVE.includes(leader.status)) return outlived(copy, `is ${leader.status}`);
  if (ledger.hasVanished(leader)) return outlived(copy, 'is no longer listed by its broker', VANISHED_GRACE_MS);
  if (copy.status !== 'open') return null;
  if (!hasFilled(leader)) return (await outgrown({ copy, ratio, ahead: 0 }, leader, feed)) ?? FILLED_ALONE;
  // Under exit rules, each account moves its own stop by its own prices.
  const hasRules = leader.planTag !== null && requests.legTagged(leader.planTag)?.leg.exitRules;
  const ahead = copiesOf(leader, { requests, trades }).find((other) => other.copy.id === copy.id)?.ahead ?? 0;
  return (
    (await outgrown({ copy, ratio, ahead }, leader, feed)) ?? (hasRules ? null : leftBehind(copy, leader, led, feed))
  );
}
