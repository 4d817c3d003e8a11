import { LRUCache } from 'lru-cache';
import type { Plan, Progress } from '#engine/plans/progress';
import { type Actor, SYSTEM } from '#shared/actor';
import { sum } from '#shared/money';
import type { Lots, Price } from '#shared/units';
import type { Trade } from '../ledger/tables';
import { hasFilled, type TradeStore } from '../ledger/trade-store';
import type { Authorities } from '../path/authority';
import { isEntry, type Leg } from '../requests/leg';
import type { RequestStore } from '../requests/store';
import { type LegRecord, wasAcknowledged } from '../requests/tables';

export interface SignedPlan extends Plan {
  by: Actor;
  group: string | undefined;
}

interface Needs {
  trades: TradeStore;
  requests: RequestStore;
  authorities: Authorities;
}

/** What a target's order has closed, or may have. One whose reply was lost may still arrive, whatever was said of it. */
function takenBy({ leg: { instruction }, status, filledVolume, reasons }: LegRecord, mayLag: boolean): Lots {
  const isRuledOut = status === 'not_sent' || (status === 'failed' && !(mayLag && reasons[0]?.code === 'not_executed'));
  return filledVolume ?? (isRuledOut || instruction.kind !== 'close' ? 0 : instruction.volume);
}

export type SignedPlans = ReturnType<typeof createSignedPlans>;

/** Reads a trade's plan from the requests that a person signed, so that editing the database cannot add a rule. */
export function createSignedPlans({ trades, requests, authorities }: Needs) {
  const known = new LRUCache<string, SignedPlan>({ max: 2000 });

  function signedLeg(requestId: string | null | undefined, isWanted: (record: LegRecord) => boolean) {
    const request = requestId ? requests.get(requestId) : undefined;
    const leg = request && authorities.allows(request) ? request.legs.find(isWanted)?.leg : undefined;
    return leg && { leg, by: request?.authority?.by ?? SYSTEM };
  }

  function read(trade: Trade): SignedPlan | null {
    const isOwn = ({ tradeId, leg }: LegRecord) =>
      leg.side === trade.side &&
      tradeId !== null &&
      (tradeId === trade.id || trades.get(tradeId).mergedInto === trade.id);
    const entry = signedLeg(trade.requestId, (record) => isEntry(record.leg) && record.tradeId === trade.id);
    const rulesRequest = trade.planTag && requests.legTagged(trade.planTag)?.requestId;
    const ruling = signedLeg(rulesRequest, (record) => record.tag === trade.planTag && isOwn(record));
    const by = (ruling ?? entry)?.by;
    if (!by) return null;
    const { group, cancelAt }: Partial<Leg> = entry?.leg ?? {};
    const targetsAtBroker = ruling !== undefined && 'targets' in ruling.leg.instruction;
    return { by, group, cancelAt, rules: ruling?.leg.exitRules, targetsAtBroker };
  }

  return {
    of(trade: Trade): SignedPlan | null {
      if (trade.planTag === null) return null;
      const name = `${trade.id}:${trade.planTag}`;
      const plan = known.get(name) ?? read(trade);
      if (plan) known.set(name, plan);
      return plan;
    },

    progressOf(trade: Trade, plan: SignedPlan, { resting, mayLag }: { resting: boolean; mayLag: boolean }): Progress {
      const { rules, targetsAtBroker, group } = plan;
      const takesParts = rules?.partial_exit_at_r !== undefined || (rules?.targets && !targetsAtBroker);
      const targets = takesParts ? requests.legsOfTrade(trade.id).filter(({ leg }) => leg.group === trade.planTag) : [];
      return {
        side: trade.side,
        entry: trade.entryPrice,
        stop: trade.stopLoss,
        oneR: trade.oneR,
        volume: trade.status === 'open' ? trade.volume : 0,
        entered: trade.planVolume,
        taken: sum(targets, (record) => takenBy(record, mayLag)),
        resting,
        since: trade.planSince ?? trade.openedAt,
        alternativeFilled: resting && trades.inGroup(group).some((other) => other.id !== trade.id && hasFilled(other)),
      };
    },

    lastApprovedStop(trade: Trade): Price | null {
      for (const record of requests.legsOfTrade(trade.id)) {
        const { leg, requestId } = record;
        if (record.status !== 'done' && !wasAcknowledged(record)) continue;
        if (!('stopLoss' in leg.instruction) || leg.instruction.stopLoss === leg.prior?.stopLoss) continue;
        return authorities.allows(requests.get(requestId)) ? leg.instruction.stopLoss : null;
      }
      return null;
    },
  };
}
