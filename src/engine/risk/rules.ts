import { type Reason, reason } from '../../shared/denials';
import type { Limits } from '../../shared/limits';
import { formatMoney, percentOf } from '../../shared/money';
import type { Money } from '../../shared/units';
import { volumeForRisk } from '../pricing';
import { type Entry, openRiskOf, type RiskSnapshot } from './snapshot';

type Rule = (limits: Limits, snapshot: RiskSnapshot, entry: Entry) => Reason | null;

/** Rounds down, after absorbing binary noise: a limit is never exceeded by a rounded cent. */
export const shareOf = (money: Money, percent: number): Money => Math.floor((money * percent) / 100 + 1e-6);

export const dailyLossLimit = (limits: Limits, snapshot: RiskSnapshot): Money | null =>
  limits.max_daily_loss_percent === null ? null : shareOf(snapshot.dayStartBalance, limits.max_daily_loss_percent);

/** How far equity stands above today's floor. */
export function dailyHeadroom(limits: Limits, snapshot: RiskSnapshot): Money | null {
  const limit = dailyLossLimit(limits, snapshot);
  return limit === null ? null : snapshot.equity - (snapshot.dayStartBalance - limit);
}

const othersThan = (entry: Entry, snapshot: RiskSnapshot) =>
  snapshot.exposures.filter(({ ticket }) => ticket !== entry.replaces);

/** What would be left of today's limit if this stop and every other were hit. Null where that is unknown. */
export function headroomAfter(limits: Limits, snapshot: RiskSnapshot, entry: Entry): Money | null {
  const headroom = dailyHeadroom(limits, snapshot);
  const openRisk = openRiskOf(othersThan(entry, snapshot));
  if (headroom === null || openRisk === null || entry.lossAtStop === null) return null;
  return headroom - openRisk - entry.lossAtStop;
}

function largestVolume(entry: Entry, budget: Money): string {
  if (entry.stopLoss === null || entry.replaces !== null) return '';
  const volume = volumeForRisk(entry.contract, entry.side, entry.price, entry.stopLoss, budget);
  if (volume < entry.contract.volumeMin) return ' No volume would pass with this stop.';
  return ` The largest volume that passes this rule is ${volume} lots.`;
}

const stopRequired: Rule = (limits, _snapshot, entry) => {
  if (entry.stopLoss !== null) return null;
  if (limits.require_stop_loss) return reason('stop_required');
  if (limits.max_risk_per_trade_percent === null && limits.max_daily_loss_percent === null) return null;
  return reason('unknown_risk', 'Without a stop-loss the risk is unknown, so the loss limits cannot be checked.');
};

const riskPerTrade: Rule = ({ max_risk_per_trade_percent: percent }, { equity, currency }, entry) => {
  if (percent === null || entry.risk === null) return null;
  const budget = shareOf(equity, percent);
  if (entry.risk <= budget) return null;
  return reason(
    'risk_per_trade',
    `The trade risks ${formatMoney(entry.risk, currency)} (${percentOf(entry.risk, equity)}% of equity), and the ` +
      `limit is ${formatMoney(budget, currency)} (${percent}%).${largestVolume(entry, budget)}`,
  );
};

const dailyLoss: Rule = (limits, snapshot, entry) => {
  if (limits.max_daily_loss_percent === null || entry.lossAtStop === null) return null;
  const unprotected = othersThan(entry, snapshot).find(({ lossAtStop }) => lossAtStop === null);
  if (unprotected) {
    return reason(
      'unknown_risk',
      `The ${unprotected.side} of ${unprotected.volume} ${unprotected.symbol} has no stop-loss, so today's worst ` +
        'case is unknown. Give it a stop or close it.',
    );
  }
  const left = headroomAfter(limits, snapshot, entry) ?? 0;
  if (left >= 0) return null;
  const budget = left + entry.lossAtStop;
  return reason(
    'daily_loss',
    `With every other stop hit, ${formatMoney(Math.max(0, budget), snapshot.currency)} is left of today's ` +
      `${limits.max_daily_loss_percent}% loss limit, and this trade can lose ` +
      `${formatMoney(entry.lossAtStop, snapshot.currency)}.${largestVolume(entry, budget)}`,
  );
};

const openPositions: Rule = ({ max_open_positions: most }, { exposures }, entry) => {
  if (most === null || entry.replaces !== null || exposures.length < most) return null;
  return reason('max_open_positions', `${exposures.length} positions and orders are open, and the limit is ${most}.`);
};

const RULES = [stopRequired, riskPerTrade, dailyLoss, openPositions];

/** Every limit that an entry would break. Exits never come here. */
export const checkEntry = (limits: Limits, snapshot: RiskSnapshot, entry: Entry): Reason[] =>
  RULES.flatMap((rule) => rule(limits, snapshot, entry) ?? []);
