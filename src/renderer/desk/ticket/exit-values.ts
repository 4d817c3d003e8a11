import { DEFAULT_ATR_TIMEFRAME, type ExitRules, shareOfTargets } from '#shared/exit-rules';
import { numberOf, type Typed } from '../../kit/format/numbers';

export const typed = (value: number | null | undefined): Typed => value ?? '';

/** Exit rules as their fields hold them. A signed target has both a price and the R that it was asked for in. */
export function exitValuesOf(given: ExitRules | null | undefined) {
  const rules = given ?? {};
  return {
    targets: (rules.targets ?? []).map(({ price, at_r, percent }) => ({
      by: (at_r === undefined ? 'price' : 'at_r') as 'price' | 'at_r',
      price: typed(price),
      at_r: typed(at_r),
      percent: typed(percent),
    })),
    break_even_at_r: typed(rules.break_even_at_r),
    break_even_offset_r: typed(rules.break_even_offset_r),
    trail_by: (rules.trail_distance_atr === undefined ? 'r' : 'atr') as 'r' | 'atr',
    trail_distance_r: typed(rules.trail_distance_r),
    trail_distance_atr: typed(rules.trail_distance_atr),
    atr_timeframe: rules.atr_timeframe ?? DEFAULT_ATR_TIMEFRAME,
    trail_start_r: typed(rules.trail_start_r),
    /** Targets do all that the single partial exit does, so its fields show only where the rules came with one. */
    has_partial: rules.partial_exit_at_r !== undefined,
    partial_exit_at_r: typed(rules.partial_exit_at_r),
    partial_exit_percent: typed(rules.partial_exit_percent),
    close_after_minutes: typed(rules.close_after_minutes),
    close_at: rules.close_at ?? '',
  };
}

export type ExitValues = ReturnType<typeof exitValuesOf>;

export function exitRulesOf(values: ExitValues): ExitRules {
  const byAtr = values.trail_by === 'atr';
  const targets = values.targets.map((target) => ({
    [target.by]: numberOf(target[target.by]),
    percent: numberOf(target.percent) ?? 0,
  }));
  return {
    targets: targets.length > 0 ? targets : undefined,
    break_even_at_r: numberOf(values.break_even_at_r),
    break_even_offset_r: numberOf(values.break_even_offset_r),
    trail_distance_r: byAtr ? undefined : numberOf(values.trail_distance_r),
    trail_distance_atr: byAtr ? numberOf(values.trail_distance_atr) : undefined,
    atr_timeframe: byAtr && values.trail_distance_atr !== '' ? values.atr_timeframe : undefined,
    trail_start_r: numberOf(values.trail_start_r),
    partial_exit_at_r: numberOf(values.partial_exit_at_r),
    partial_exit_percent: values.partial_exit_at_r === '' ? undefined : numberOf(values.partial_exit_percent),
    close_after_minutes: numberOf(values.close_after_minutes),
    close_at: values.close_at || undefined,
  };
}

export const lackOfExits = ({ targets }: ExitValues): string | undefined =>
  targets.some((target) => target[target.by] === '' || target.percent === '')
    ? 'Give each target its level and its share.'
    : undefined;

export const takeProfitHint = (values: ExitValues & { planned: boolean }): string | undefined =>
  values.planned && shareOfTargets(exitRulesOf(values).targets) === 100 ? 'The last target' : undefined;

/** Where targets close the whole trade, the take-profit is only the last of them, and is no level of its own. */
export const ownTakeProfit = (level: number | null | undefined, rules: ExitRules | null | undefined): Typed =>
  shareOfTargets(rules?.targets) === 100 && rules?.targets?.at(-1)?.price === level ? '' : typed(level);
