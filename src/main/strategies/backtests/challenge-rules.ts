import type { TestedTrade } from '#engine/backtest/trade-record';
import type { SampledDay } from '#engine/challenge/estimate';
import { nextTimeOfDay, pastFlatBy } from '#engine/risk/curfew';
import type { Limits } from '#shared/limits';
import { formatAmount } from '#shared/money';

const FLOORS = {
  fixed: 'is fixed',
  end_of_day: 'follows the best closing balance',
  intraday: 'follows the highest equity',
};

/** A programme's target and floors, in a sentence. */
export function rulesInWords(limits: Limits, currency: string): string {
  const money = (amount: number) => formatAmount(amount, currency);
  const share = (percent: number | null) => (percent === null ? 'no' : `${percent}%`);
  const { challenge_target_percent: target, max_drawdown: drawdown, drawdown_locks_at: lock } = limits;
  if (drawdown === null) {
    const { max_daily_loss_percent: daily, max_overall_loss_percent: overall } = limits;
    return `Rules: a ${target}% target, ${share(daily)} daily loss and ${share(overall)} overall loss.`;
  }
  const locks = lock === null ? 'never locks' : `locks at ${money((limits.initial_capital ?? 0) + lock)}`;
  const { max_daily_loss_amount: daily, challenge_max_best_day_percent: bestDay } = limits;
  return [
    `Rules: a ${target}% target, and a drawdown of ${money(drawdown)} whose floor ${FLOORS[limits.drawdown_trails]} and ${locks}. Reaching it counts as the overall loss.`,
    ...(daily === null ? [] : [`A loss of ${money(daily)} ends the day, and not the attempt.`]),
    ...(bestDay === null ? [] : [`A best day above ${bestDay}% of the profit delays the pass.`]),
  ].join(' ');
}

export function capNote({ max_contracts: cap }: Limits, days: readonly SampledDay[]): string[] {
  if (cap === null) return [];
  return [
    days.some(({ minis }) => minis)
      ? `A day is scaled up only until its largest position reaches the cap of ${cap} minis. Sizes are not rounded to whole contracts.`
      : `What was traded is not a future that the app knows, so the cap of ${cap} minis was not checked.`,
  ];
}

function flatByNote(limits: Limits, trades: TestedTrade[]) {
  const { flat_by_time: at } = limits;
  if (at === null) return [];
  const late = trades.filter(
    ({ openedAt, closedAt }) => pastFlatBy(limits, openedAt) || nextTimeOfDay(limits, at, openedAt) < closedAt,
  ).length;
  if (late === 0) return [];
  return [
    `${late} of ${trades.length} trades were open past ${at} (${limits.day_start_zone ?? 'UTC'}), which the firm does not allow. They count as they ran, so test again with a daily flatten.`,
  ];
}

/** What resampling whole days cannot hold an attempt to, and how far that matters for these trades. */
export const rulesLeftOut = (limits: Limits, trades: TestedTrade[]): string[] => [
  ...(limits.drawdown_trails === 'intraday'
    ? [
        'A losing day is taken to reach its high before its low, and any other day its low first. Highs between two bars’ closes are missed.',
      ]
    : []),
  ...flatByNote(limits, trades),
];
