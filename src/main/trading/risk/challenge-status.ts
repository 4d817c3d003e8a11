import { challengeProgress } from '#engine/risk/challenge';
import { bindingLines, isTarget, type Line, roomTo, shareOf } from '#engine/risk/lines';
import { fullStopsAbove, type Programme, programmeOf } from '#engine/risk/programme';
import { openRiskOf, type RiskSnapshot } from '#engine/risk/snapshot';
import { sureEquity } from '#engine/risk/unshown-loss';
import type { RiskStatus } from '#shared/catalogue/risk';
import { toMajor, toMajorOrNull } from '#shared/money';
import { toIsoOrNull } from '#shared/units';
import { loginOf } from '../../markets/accounts/tables';
import type { Venue } from '../../markets/accounts/venues';
import type { LimitStore } from './limits';

export const lineView = (line: Line, snapshot: RiskSnapshot) => ({
  rule: line.code,
  level: toMajor(line.level, snapshot.currency),
  size: toMajor(line.size, snapshot.currency),
  room: toMajor(roomTo(line, isTarget(line) ? snapshot.equity : sureEquity(snapshot)), snapshot.currency),
  resets_at: toIsoOrNull(line.until),
});

/** An agent's tightening is none of the firm's rules. */
export const programmeAt = (limits: LimitStore, { account }: Pick<Venue, 'account'>): Programme =>
  programmeOf(limits.setByTrader(loginOf(account))[0]);

/** `riskPercent` is the limit on one trade. */
export function challengeView(
  { preset, phase, limits }: Programme,
  snapshot: RiskSnapshot,
  riskPercent: number | null,
): RiskStatus['challenge'] {
  const mark =
    limits.challenge_target_percent ?? limits.initial_capital ?? limits.max_overall_loss_percent ?? limits.max_drawdown;
  if (mark === null) return null;
  const { currency, equity } = snapshot;
  const { profit, target, needed, tradingDays, bestDayPercent, objectivesMet } = challengeProgress(limits, snapshot);
  const atRisk = openRiskOf(snapshot.exposures);
  const floors = bindingLines([limits], snapshot).map((line) => ({
    ...lineView(line, snapshot),
    full_stops_left:
      riskPercent === null || atRisk === null
        ? null
        : fullStopsAbove(line.level, sureEquity(snapshot) - atRisk, riskPercent),
  }));
  const counts = floors.flatMap(({ full_stops_left: count }) => count ?? []);
  return {
    programme: preset?.name ?? null,
    phase,
    floors,
    full_stop: toMajorOrNull(riskPercent === null ? null : shareOf(equity, riskPercent), currency),
    full_stops_left: counts.length > 0 ? Math.min(...counts) : null,
    profit_to_go: toMajorOrNull(needed === null ? null : Math.max(0, needed - profit), currency),
    days_to_go: Math.max(0, (limits.challenge_min_trading_days ?? 0) - tradingDays),
    initial_capital: toMajor(snapshot.capital, currency),
    profit: toMajor(profit, currency),
    target: toMajorOrNull(target, currency),
    profit_needed: toMajorOrNull(needed, currency),
    trading_days: tradingDays,
    best_day_percent: bestDayPercent,
    objectives_met: objectivesMet,
  };
}
