import { dailyHeadroom, dailyLossLimit } from '../../engine/risk/rules';
import { openRiskOf, type RiskSnapshot } from '../../engine/risk/snapshot';
import type { RiskStatus } from '../../shared/catalogue/risk';
import { toMajor, toMajorOrNull } from '../../shared/money';
import { toIso } from '../../shared/units';
import { loginOf } from '../accounts/tables';
import { tradeSourceOf, type Venue } from '../accounts/venues';
import type { KillSwitch } from './halt';
import type { LimitStore } from './limits';

interface Needs {
  limits: LimitStore;
  killSwitch: KillSwitch;
  snapshotOf(venue: Venue): Promise<RiskSnapshot>;
}

export type RiskStatusOf = (venue: Venue) => Promise<RiskStatus>;

export const createRiskStatus =
  ({ limits, killSwitch, snapshotOf }: Needs): RiskStatusOf =>
  async (venue) => {
    const snapshot = await snapshotOf(venue);
    const { currency, exposures } = snapshot;
    const effective = limits.effective(loginOf(venue.account));
    const pendingOrders = exposures.filter(({ pending }) => pending).length;
    return {
      ...tradeSourceOf(venue),
      balance: toMajor(snapshot.balance, currency),
      equity: toMajor(snapshot.equity, currency),
      day_start: toIso(snapshot.dayStart),
      day_pnl: toMajor(snapshot.equity - snapshot.dayStartBalance, currency),
      daily_loss_limit: toMajorOrNull(dailyLossLimit(effective, snapshot), currency),
      daily_headroom: toMajorOrNull(dailyHeadroom(effective, snapshot), currency),
      open_risk: toMajorOrNull(openRiskOf(exposures), currency),
      open_positions: exposures.length - pendingOrders,
      pending_orders: pendingOrders,
      limits: effective,
      halt: killSwitch.current(),
    };
  };
