import type { Terms } from '../../engine/backtest/simulation';
import { pointOf } from '../../engine/market';
import { barStart } from '../../engine/resample';
import type { TestInput, TestSettings } from '../../shared/catalogue/backtests';
import { AppError } from '../../shared/errors';
import { type Limits, NO_LIMITS } from '../../shared/limits';
import { toMinor } from '../../shared/money';
import type { Timeframe } from '../../shared/timeframes';
import { type EpochMs, fromIso, toIso } from '../../shared/units';
import { loginOf } from '../accounts/tables';
import type { Venues } from '../accounts/venues';
import type { ImportedHistory } from '../market/history';
import type { LimitStore } from '../risk/limits';
import { type BarSource, openBarSource } from './bar-source';

/** Everything about a backtest but who makes its decisions. */
export interface Setup {
  accountId: string;
  source: BarSource;
  timeframe: Timeframe;
  from: EpochMs;
  to: EpochMs;
  terms: Terms;
  settings: TestSettings;
}

export interface SetupNeeds {
  venues: Venues;
  history: ImportedHistory;
  limits: LimitStore;
}

type Wish = TestInput & { symbol: string; timeframe: Timeframe; account_id?: string | undefined };

/** A test starts a fresh account, to which the real one's past does not apply. */
const withoutPast = (limits: Limits): Limits => ({
  ...limits,
  initial_capital: null,
  start_date: null,
  highest_opening_balance: null,
});

function periodOf({ from, to, timeframe }: Wish, { usual, bounds, zone, contract }: BarSource) {
  const asked = { from: from === undefined ? null : fromIso(from), to: to === undefined ? usual.to : fromIso(to) };
  const start = asked.from ?? Math.min(usual.from, asked.to - (usual.to - usual.from));
  if (asked.from !== null && to !== undefined && asked.to <= start) {
    throw new AppError('invalid_input', 'to must be later than from; it is exclusive.');
  }
  const period = { from: Math.max(start, bounds.from), to: barStart(Math.min(asked.to, bounds.to), timeframe, zone) };
  if (period.from < period.to) return period;
  throw new AppError(
    'not_found',
    `${contract.name} has no closed ${timeframe} bars in that period. They run from ${toIso(usual.from)} to ${toIso(bounds.to)}.`,
  );
}

export async function setUp({ venues, history, limits }: SetupNeeds, wish: Wish): Promise<Setup> {
  const venue = venues.get(wish.account_id);
  const source = await openBarSource(history, venue, wish);
  const { contract } = source;
  const { balance, costs, apply_limits } = wish;
  const settings: TestSettings = {
    balance,
    costs,
    spread_points: costs ? (wish.spread_points ?? null) : 0,
    slippage_points: costs ? wish.slippage_points : 0,
    commission_per_lot: costs ? (wish.commission_per_lot ?? contract.commissionPerLot) : 0,
    apply_limits,
    digits: contract.digits,
  };
  const terms: Terms = {
    contract: {
      ...contract,
      commissionPerLot: settings.commission_per_lot,
      ...(!costs && { swapLong: 0, swapShort: 0 }),
    },
    balance: toMinor(balance, contract.currency),
    slippage: settings.slippage_points * pointOf(contract),
    limits: apply_limits ? limits.applying(loginOf(venue.account)).map(withoutPast) : [NO_LIMITS],
  };
  return { accountId: venue.account.id, source, timeframe: wish.timeframe, ...periodOf(wish, source), terms, settings };
}
