// Times at which the trader has chosen not to enter. None is a breach, so no protection acts on one.
import { WEEKDAYS as DAY_CODES } from '#shared/autopilot';
import { type Reason, reason } from '#shared/denials';
import { counted, formatHours } from '#shared/format';
import type { Limits } from '#shared/limits';
import { type EpochMs, HOUR_MS, MINUTE_MS, toIso } from '#shared/units';
import { hourOf, WEEKDAYS } from '../wall-time';
import type { Losses, RiskSnapshot } from './snapshot';
import { mondayOf, tradingDays, zoneOf } from './trading-day';

const isBarred = ({ no_entry_days: days }: Limits, day: number) =>
  days?.some((code) => DAY_CODES.indexOf(code) === day - mondayOf(day)) ?? false;

export const isOnBarredDay = (limits: Limits, time: EpochMs): boolean =>
  limits.no_entry_days !== null && isBarred(limits, tradingDays(limits).dayOf(time));

export const isInBarredHour = (limits: Limits, time: EpochMs): boolean =>
  limits.no_entry_hours?.includes(hourOf(time, zoneOf(limits))) ?? false;

const ending = (time: EpochMs | undefined) =>
  time === undefined ? 'That ends if the trader changes the limit.' : `That ends at ${toIso(time)}.`;

const following = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function barredDay(limits: Limits, time: EpochMs): Reason | null {
  if (!isOnBarredDay(limits, time)) return null;
  const { dayOf, startOf } = tradingDays(limits);
  const today = dayOf(time);
  const free = following(6).find((ahead) => !isBarred(limits, today + ahead));
  const name = WEEKDAYS[today - mondayOf(today)];
  return reason('no_entry_day', `The limits allow no entries on ${name}s. ${ending(free && startOf(today + free))}`);
}

function barredHour(limits: Limits, time: EpochMs): Reason | null {
  if (!isInBarredHour(limits, time)) return null;
  const zone = zoneOf(limits);
  const onTheHour = time - (zone.toWall(time) % HOUR_MS);
  const free = following(24)
    .map((ahead) => onTheHour + ahead * HOUR_MS)
    .find((later) => !isInBarredHour(limits, later));
  const hours = formatHours(limits.no_entry_hours ?? []);
  return reason(
    'no_entry_hour',
    `The limits allow no entries in these hours (${zone.name}): ${hours}. ${ending(free)}`,
  );
}

const lossesUnder = (limits: Limits, { losses }: RiskSnapshot): Losses =>
  limits.count_foreign_trades ? losses.all : losses.ours;

export function tooManyLosses(limits: Limits, snapshot: RiskSnapshot): Reason | null {
  const most = limits.max_losses_per_day;
  if (most === null) return null;
  const { today } = lossesUnder(limits, snapshot);
  if (today < most) return null;
  return reason(
    'max_losses_per_day',
    `${counted(today, 'trade')} lost today, and the limit is ${most}. Entries resume at ${toIso(snapshot.dayEnd)}.`,
  );
}

export function pauseAfterLoss(limits: Limits, snapshot: RiskSnapshot): Reason | null {
  const minutes = limits.pause_after_loss_minutes;
  if (minutes === null) return null;
  const until = lossesUnder(limits, snapshot).lastAt + minutes * MINUTE_MS;
  if (snapshot.time >= until) return null;
  return reason('pause_after_loss', `Entries pause for ${counted(minutes, 'minute')} after a loss. ${ending(until)}`);
}

/** The first break that is in force under one set of limits. */
export const breakOf = (limits: Limits, snapshot: RiskSnapshot): Reason | null =>
  barredDay(limits, snapshot.time) ??
  tooManyLosses(limits, snapshot) ??
  barredHour(limits, snapshot.time) ??
  pauseAfterLoss(limits, snapshot);
