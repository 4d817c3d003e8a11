import { WEEKDAYS } from '#shared/autopilot';
import { toFigures } from '#shared/format';
import type { LeakRule } from '#shared/leak-rules';
import type { Limits } from '#shared/limits';
import { toMajor } from '#shared/money';
import { tradingDays, zoneOf } from '../risk/trading-day';
import { meanOf } from '../statistics/intervals';
import { hourOf } from '../wall-time';
import type { Restaged } from './history';
import { addedTo, isInForce } from './rule';

const HOURS_LONG = [1, 2, 3, 4, 6];
const MOST_SYMBOLS = 20;
const SIZE_QUANTILES = [0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95];
/** A day's cap, in average losing trades. */
const CAP_MULTIPLES = [2, 2.5, 3, 4, 6];

/** Stretches that begin and end with an hour in which there was a trade. */
function hourRules(trades: Restaged[], limits: Limits): LeakRule[] {
  const zone = zoneOf(limits);
  const traded = new Set(trades.map(({ openedAt }) => hourOf(openedAt, zone)));
  return HOURS_LONG.flatMap((length) =>
    [...traded]
      .filter((first) => traded.has((first + length - 1) % 24))
      .map((first) => ({ no_entry_hours: Array.from({ length }, (_, index) => (first + index) % 24) })),
  );
}

/** A future goes by its root, so that the rule outlasts the contract. */
const symbolRules = (trades: Restaged[]): LeakRule[] =>
  [...Map.groupBy(trades, ({ entry: { contract } }) => contract.future?.root ?? contract.name.toUpperCase())]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_SYMBOLS)
    .map(([name]) => ({ blocked_symbols: [name] }));

function sizeRules(trades: Restaged[]): LeakRule[] {
  const sizes = Float64Array.from(trades, ({ volume }) => volume).sort();
  const caps = new Set(SIZE_QUANTILES.map((share) => sizes[Math.floor(sizes.length * share)] ?? 0));
  return [...caps].filter((cap) => cap > 0).map((max_lots) => ({ max_lots }));
}

function capRules(trades: Restaged[], currency: string): LeakRule[] {
  const usual = meanOf(trades.filter(({ net }) => net < 0).map(({ net }) => -net));
  if (usual === null) return [];
  return CAP_MULTIPLES.map((times) => ({ max_daily_loss_amount: toFigures(toMajor(usual * times, currency), 2) }));
}

function countRules(trades: Restaged[], limits: Limits): LeakRule[] {
  const { dayOf } = tradingDays(limits);
  const days = Map.groupBy(trades, ({ openedAt }) => dayOf(openedAt));
  const busiest = [...days.values()].reduce((most, { length }) => Math.max(most, length), 0);
  // A count that would deny most of the trades is no leak, and is not worth a replay.
  const denied = (most: number) => [...days.values()].reduce((all, { length }) => all + Math.max(0, length - most), 0);
  return [
    ...[1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30]
      .filter((most) => most < busiest && denied(most) <= trades.length / 2)
      .map((max_trades_per_day) => ({ max_trades_per_day })),
    ...[1, 2, 3, 4].filter((most) => most < busiest).map((max_losses_per_day) => ({ max_losses_per_day })),
  ];
}

/** An account has one streak and one cool-down, so each is tried as it would stand beside the present one. */
function streakRules(limits: Limits): LeakRule[] {
  const rules = [2, 3].flatMap((max_loss_streak) =>
    [60, 240, 720].map((loss_streak_cooldown_minutes) => {
      const rule = { max_loss_streak, loss_streak_cooldown_minutes };
      return isInForce(rule, limits) ? rule : addedTo(limits, rule);
    }),
  );
  return [...new Map(rules.map((rule) => [JSON.stringify(rule), rule])).values()];
}

/** The rules worth trying on these trades. `limits` are those to which one would be added. Plainer rules come first. */
export const candidatesFor = (trades: Restaged[], limits: Limits, currency: string): LeakRule[] => [
  ...WEEKDAYS.map((day) => ({ no_entry_days: [day] })),
  ...symbolRules(trades),
  ...hourRules(trades, limits),
  ...sizeRules(trades),
  ...countRules(trades, limits),
  ...[5, 15, 30, 60, 120].map((pause_after_loss_minutes) => ({ pause_after_loss_minutes })),
  ...streakRules(limits),
  ...[1, 2, 3].map((max_open_positions) => ({ max_open_positions })),
  ...capRules(trades, currency),
];

/** Those that can be judged without knowing when each trade opened. */
export const untimedCandidates = (trades: Restaged[]): LeakRule[] => [...symbolRules(trades), ...sizeRules(trades)];
