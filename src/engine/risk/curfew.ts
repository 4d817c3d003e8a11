import { type Reason, reason } from '#shared/denials';
import type { Limits } from '#shared/limits';
import { DAY_MS, type EpochMs, MINUTE_MS, toIso } from '#shared/units';
import { dayNumber } from '../wall-time';
import { type DayRule, mondayOf, sinceMidnight, tradingDays, zoneOf } from './trading-day';

/** A stretch in which an account is to hold nothing. */
export interface Curfew {
  from: EpochMs;
  until: EpochMs;
}

/** A time on or just before the reset must still leave a window to act in. */
const SHORTEST_MS = 5 * MINUTE_MS;
const FRIDAY_AFTER_MONDAY = 4;

function latestOf(rule: DayRule, at: string, time: EpochMs, datesUpTo: (today: number) => number[]) {
  const zone = zoneOf(rule);
  return datesUpTo(dayNumber(time, zone))
    .map((date) => ({ date, from: zone.toUtc(date * DAY_MS + sinceMidnight(at)) }))
    .find(({ from }) => from <= time);
}

/** When the account's clock next shows `at`. Every curfew begins at such a time. */
export function nextTimeOfDay(rule: DayRule, at: string, time: EpochMs): EpochMs {
  const zone = zoneOf(rule);
  const today = dayNumber(time, zone);
  const on = (date: number) => zone.toUtc(date * DAY_MS + sinceMidnight(at));
  return Math.min(...[today, today + 1, today + 2].map(on).filter((next) => next > time));
}

/** From `at` on the account's clock until its next trading day starts. Null outside that. */
export function dailyCurfew(rule: DayRule, at: string, time: EpochMs): Curfew | null {
  const from = latestOf(rule, at, time, (today) => [today, today - 1])?.from;
  if (from === undefined) return null;
  const days = tradingDays(rule);
  const until = Math.max(days.startOf(days.dayOf(from - 1) + 1), from + SHORTEST_MS);
  return time < until ? { from, until } : null;
}

export function pastFlatBy(limits: Limits, time: EpochMs): Reason | null {
  const { flat_by_time: at, day_start_zone: zone } = limits;
  const curfew = at === null ? null : dailyCurfew(limits, at, time);
  if (!curfew) return null;
  return reason(
    'flat_by',
    `The account must be flat by ${at} (${zone ?? 'UTC'}). Entries resume at ${toIso(curfew.until)}.`,
  );
}

/** From `at` on Friday until Monday's trading day starts. Null outside that. */
export function weekendCurfew(rule: DayRule, at: string, time: EpochMs): Curfew | null {
  const friday = latestOf(rule, at, time, (today) =>
    [0, -7].map((shift) => mondayOf(today) + FRIDAY_AFTER_MONDAY + shift),
  );
  if (!friday) return null;
  const until = tradingDays(rule).startOf(mondayOf(friday.date) + 7);
  return time < until ? { from: friday.from, until } : null;
}
