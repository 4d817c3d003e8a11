import type { OrderWish } from '#engine/drafting/wish';
import type { Decision, Rule } from '#shared/autopilot';
import { MAX_ALTERNATIVES } from '#shared/catalogue/execution';
import { type ExitRules, exitRulesSchema } from '#shared/exit-rules';
import { TIMEFRAME_MS, TIMEFRAMES } from '#shared/timeframes';
import { type EpochMs, MINUTE_MS, toIso } from '#shared/units';

const MAX_PRICE = 1e9;

type Order = NonNullable<Decision['order']>;
type Refusal = { refused: string };
type OfOrder = Pick<OrderWish, 'limit_price' | 'cancel_if_price' | 'alternatives'>;

export const NOT_A_PRICE = 'One of its levels is not a price.';

export const arePrices = (...levels: (number | null | undefined)[]) =>
  levels.every((level) => level === null || level === undefined || (level > 0 && level <= MAX_PRICE));

const valuesOf = (rules: readonly Rule[]): Partial<Record<Rule['name'], number>> =>
  Object.fromEntries(rules.map(({ name, value }) => [name, value]));

/** A model's exit rules in the words of the tools, and within their bounds. Whether they fit is the drafter's to say. */
export function exitsOf({ rules, targets }: Pick<Order, 'rules' | 'targets'>, now: EpochMs): ExitRules | Refusal {
  const twice = rules.find(({ name }, index) => rules.findIndex((rule) => rule.name === name) < index);
  if (twice) return { refused: `It gave ${twice.name} twice.` };
  const { atr_bar_minutes: barMinutes, close_in_minutes: closeIn, ...named } = valuesOf(rules);
  const atr_timeframe = TIMEFRAMES.find((timeframe) => TIMEFRAME_MS[timeframe] === (barMinutes ?? 0) * MINUTE_MS);
  if (barMinutes !== undefined && !atr_timeframe) return { refused: `No timeframe has bars of ${barMinutes} minutes.` };
  if (!exitRulesSchema.shape.close_after_minutes.safeParse(closeIn).success)
    return { refused: 'A time stop is in whole minutes, from one minute to a year.' };

  const read = exitRulesSchema.safeParse({
    ...named,
    ...(atr_timeframe && { atr_timeframe }),
    ...(closeIn && { close_at: toIso(now + closeIn * MINUTE_MS) }),
    ...(targets.length > 0 && {
      targets: targets.map(({ at, unit, percent }) => (unit === 'r' ? { at_r: at, percent } : { price: at, percent })),
    }),
  });
  if (read.success) return read.data;
  const [issue] = read.error.issues;
  return { refused: `Its ${issue?.path.join('.')} cannot be used. ${issue?.message}.` };
}

/** All that an order carries beside its own side, price and levels. */
export function planOf(order: Order, now: EpochMs): (ExitRules & OfOrder) | Refusal {
  const exits = exitsOf(order, now);
  if ('refused' in exits) return exits;
  const { limit_price, cancel_if_price } = valuesOf(order.rules);
  if (order.alternatives.length > MAX_ALTERNATIVES)
    return { refused: `An order has at most ${MAX_ALTERNATIVES} alternatives.` };
  const alternatives = order.alternatives.map((own) => ({
    ...own,
    limit_price: (own.order_type === 'stop_limit' && own.limit_price) || undefined,
    take_profit: own.take_profit ?? undefined,
  }));
  const levels = alternatives.flatMap((own) => [own.price, own.limit_price, own.stop_loss, own.take_profit]);
  if (!arePrices(limit_price, cancel_if_price, ...levels)) return { refused: NOT_A_PRICE };
  return { ...exits, limit_price, cancel_if_price, ...(alternatives.length > 0 && { alternatives }) };
}
