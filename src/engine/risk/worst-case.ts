import { reason } from '#shared/denials';
import { formatMoney, sum } from '#shared/money';
import type { Lots, Money } from '#shared/units';
import { exposureOfEntry } from './entry';
import { isTarget, LINES, type Line, lacksOpeningEquity, linesOf } from './lines';
import type { Case, Objection, Rule } from './objection';
import type { Exposure } from './snapshot';
import { unknownRiskOf } from './unknown-risk';
import { lossDoubtOf, sureEquity } from './unshown-loss';

const fromEquity = ({ lossAtStop, nightCost }: Exposure): Money => (lossAtStop ?? 0) + nightCost;

/** A reset measures from the balance, or from equity where that is higher, so the larger loss counts. */
const fromReset = (held: Exposure): Money => Math.max(held.unbookedLoss, held.lossAtStop ?? 0) + held.nightCost;

function objectionAt(floor: Line, own: Exposure, { snapshot, entry, others }: Case): Objection[] {
  const money = (amount: Money) => formatMoney(Math.max(0, amount), snapshot.currency);
  const leftNow = sureEquity(snapshot) - floor.level - sum(others, fromEquity);
  const aboveLock = Math.max(snapshot.balance, snapshot.equity) - (floor.lock ?? Number.POSITIVE_INFINITY);
  const roomAtReset = floor.followsBalance ? Math.max(floor.size, aboveLock) : Number.POSITIVE_INFINITY;
  const leftAtReset = roomAtReset - sum(others, fromReset);
  const fits = (held: Exposure) => fromEquity(held) <= leftNow && fromReset(held) <= leftAtReset;
  if (fits(own)) return [];

  const passesAt = (volume: Lots) => fits(exposureOfEntry(entry, snapshot.time, volume));
  const { label } = LINES[floor.code];
  const doubt = lossDoubtOf(snapshot);
  const message =
    fromEquity(own) > leftNow
      ? `With every other stop hit, ${money(leftNow)} is left above the ${label} (equity of ${money(floor.level)}), ` +
        `and this trade can lose ${money(fromEquity(own))} with costs.${doubt ? ` ${doubt}` : ''}`
      : `Open losses count in full against the ${label} of ${money(floor.size)} once ${floor.code === 'drawdown' ? 'its floor rises' : 'it resets'}. With every other stop ` +
        `hit, ${money(leftAtReset)} would be left then, and this trade can lose ${money(fromReset(own))} with costs.`;
  return [{ ...reason(floor.code, message), passesAt }];
}

/** Equity must stay above every floor if this stop and all the others are hit, now or just after a reset. */
export const worstCase: Rule = (given) => {
  const { limits, snapshot, entry, others } = given;
  const floors = linesOf(limits, snapshot).filter((line) => !isTarget(line));
  if (entry.held.stopLoss === null) {
    if (limits.require_stop_loss) return reason('stop_required');
    if (floors.length === 0 && limits.max_risk_per_trade_percent === null) return null;
    return reason('unknown_risk', 'Without a stop-loss the risk is unknown, so the loss limits cannot be checked.');
  }
  if (floors.length === 0) return null;
  if (lacksOpeningEquity(limits, snapshot)) return reason('unknown_day_start');
  const unprotected = others.find(({ lossAtStop }) => lossAtStop === null);
  if (unprotected) return unknownRiskOf(unprotected);
  const own = exposureOfEntry(entry, snapshot.time);
  return floors.flatMap((floor) => objectionAt(floor, own, given));
};
