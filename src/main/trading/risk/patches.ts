import { isDeepStrictEqual } from 'node:util';
import { loosenedLimits } from '#engine/risk/tightness';
import { AppError } from '#shared/errors';
import type { LimitName, Limits } from '#shared/limits';
import { faultInNewsCurrencies } from '#shared/news-currencies';
import { DAY_MS, type EpochMs } from '#shared/units';
import type { LimitStore, Scope } from './limits';

/** An account's new limit that is looser than the global one changes nothing today, and is still no tightening. */
export function loosenedBy(limits: LimitStore, scope: Scope, patch: Partial<Limits>): LimitName[] {
  const own = limits.get(scope);
  const loosened = [own, limits.effective(scope)].flatMap((set) => loosenedLimits(set, { ...set, ...patch }));
  return [...new Set(loosened)].filter((name) => !isDeepStrictEqual(own[name], patch[name]));
}

/** This is not in the limits' schema, which must still read a list that was stored with a mistake. */
export function checkNewsCurrencies({ news_currencies = null }: Partial<Limits>): void {
  const fault = faultInNewsCurrencies(news_currencies);
  if (fault)
    throw new AppError('invalid_input', `news_currencies: ${fault}`, { field: 'news_currencies', plain: fault });
}

/** Losses before the start date are left out, so one in the future would let the overall floor fall with each loss. */
export function checkStartDate({ start_date: date }: Partial<Limits>, now: EpochMs): void {
  // A trading day can begin on the evening before its date.
  if (!date || Date.parse(date) <= now + DAY_MS) return;
  const plain = 'That day has not come yet. Give the day on which the challenge began.';
  throw new AppError('invalid_input', `start_date: ${plain}`, { field: 'start_date', plain });
}
