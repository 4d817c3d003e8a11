import type { LimitName, Limits } from '../../shared/limits';

const atMost = (a: number | null, b: number | null) => b === null || (a !== null && a <= b);

/** For each limit: whether `a` allows nothing that `b` forbids. A new limit does not compile without its entry. */
const AS_TIGHT: { [Name in LimitName]: (a: Limits[Name], b: Limits[Name]) => boolean } = {
  require_stop_loss: (a, b) => a || !b,
  max_risk_per_trade_percent: atMost,
  max_daily_loss_percent: atMost,
  max_open_positions: atMost,
};

const LIMIT_NAMES = Object.keys(AS_TIGHT) as LimitName[];

const isAsTight = <Name extends LimitName>(name: Name, a: Limits, b: Limits) => AS_TIGHT[name](a[name], b[name]);

export const loosenedLimits = (before: Limits, after: Limits): LimitName[] =>
  LIMIT_NAMES.filter((name) => !isAsTight(name, after, before));

export const tighterOf = (a: Limits, b: Limits): Limits =>
  Object.fromEntries(LIMIT_NAMES.map((name) => [name, isAsTight(name, a, b) ? a[name] : b[name]])) as Limits;
