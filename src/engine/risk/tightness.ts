import { ACCOUNT_FACTS, BLACKOUT_IMPACTS, LIMIT_NAMES, type LimitName, type Limits, pickLimits } from '#shared/limits';
import { faultInNewsCurrencies } from '#shared/news-currencies';

type Names = readonly string[] | null;

export const isListed = (names: Names, name: string): boolean =>
  names === null || names.some((listed) => listed.toUpperCase() === name.toUpperCase());

/** Whose news blocks entries. A list that was stored with a mistake leaves that in doubt, so everyone's does. */
export const countedCurrencies = <List extends Names>(names: List): List | null =>
  faultInNewsCurrencies(names) ? null : names;

const atMost = (a: number | null, b: number | null) => b === null || (a !== null && a <= b);
const atLeast = (a: number | null, b: number | null) => b === null || (a !== null && a >= b);
const onIfOn = (a: boolean, b: boolean) => a || !b;
const within = (a: Names, b: Names) => b === null || (a?.every((name) => isListed(b, name)) ?? false);
const rank = (impact: Limits['news_blackout_impact']) => (impact === null ? null : BLACKOUT_IMPACTS.indexOf(impact));
/** Any other value is looser for some account on some day. */
const same = <T>(a: T, b: T) => a === b;

/** For each limit: whether `a` allows nothing that `b` forbids. A new limit does not compile without its entry. */
const AS_TIGHT: { [Name in LimitName]: (a: Limits[Name], b: Limits[Name]) => boolean } = {
  require_stop_loss: onIfOn,
  max_risk_per_trade_percent: atMost,
  max_lots: atMost,
  min_reward_to_risk: atLeast,
  max_spread_points: atMost,
  allowed_symbols: within,
  max_daily_loss_percent: atMost,
  daily_loss_basis: same,
  max_weekly_loss_percent: atMost,
  max_overall_loss_percent: atMost,
  overall_loss_trails: onIfOn,
  max_loss_streak: atMost,
  loss_streak_cooldown_minutes: atLeast,
  daily_profit_target_percent: atMost,
  weekly_profit_target_percent: atMost,
  profit_floor_trigger_percent: atMost,
  profit_floor_percent: atLeast,
  profit_floor_trail_percent: atMost,
  max_trades_per_day: atMost,
  max_open_positions: atMost,
  max_open_per_symbol: atMost,
  max_lots_per_symbol: atMost,
  max_currency_exposure_percent: atMost,
  count_foreign_trades: onIfOn,
  news_blackout_impact: (a, b) => atMost(rank(a), rank(b)),
  news_minutes_before: atLeast,
  news_minutes_after: atLeast,
  news_currencies: (a, b) => within(countedCurrencies(b), countedCurrencies(a)),
  day_start_time: same,
  day_start_zone: same,
  initial_capital: same,
  start_date: same,
  highest_opening_balance: same,
  challenge_target_percent: same,
  challenge_min_trading_days: same,
  challenge_max_best_day_percent: same,
};

/** Settings that mean something only while the limit that they qualify is on. */
const QUALIFIERS: Partial<Record<LimitName, LimitName>> = {
  daily_loss_basis: 'max_daily_loss_percent',
  overall_loss_trails: 'max_overall_loss_percent',
  loss_streak_cooldown_minutes: 'max_loss_streak',
  profit_floor_percent: 'profit_floor_trigger_percent',
  profit_floor_trail_percent: 'profit_floor_trigger_percent',
  news_minutes_before: 'news_blackout_impact',
  news_minutes_after: 'news_blackout_impact',
  news_currencies: 'news_blackout_impact',
};

const isAsTight = <Name extends LimitName>(name: Name, a: Limits, b: Limits) => AS_TIGHT[name](a[name], b[name]);

export const loosenedLimits = (before: Limits, after: Limits): LimitName[] =>
  LIMIT_NAMES.filter((name) => !isAsTight(name, after, before));

/** The sets that bind an account: its own limits and the global ones, both on its day and with its capital. */
export function applyingTo(own: Limits, global: Limits): [own: Limits, global: Limits] {
  const day = {
    day_start_time: own.day_start_time ?? global.day_start_time,
    day_start_zone: own.day_start_zone ?? global.day_start_zone,
  };
  return [
    { ...own, ...day },
    { ...global, ...day, ...pickLimits(own, ACCOUNT_FACTS) },
  ];
}

/** One set to show for two that apply. The rules run on each set, since a percentage of another base may bind first. */
export function tighterOf(a: Limits, b: Limits): Limits {
  const source = (name: LimitName) => (isAsTight(QUALIFIERS[name] ?? name, a, b) ? a : b);
  const merged = Object.fromEntries(LIMIT_NAMES.map((name) => [name, source(name)[name]])) as Limits;
  const allowed = merged.allowed_symbols?.filter((symbol) => isListed(a.allowed_symbols, symbol)) ?? null;
  return { ...merged, allowed_symbols: allowed };
}
