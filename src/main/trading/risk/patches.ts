import { isDeepStrictEqual } from 'node:util';
import { loosenedLimits } from '#engine/risk/tightness';
import { AppError } from '#shared/errors';
import type { LimitName, Limits } from '#shared/limits';
import { faultInNewsCurrencies } from '#shared/news-currencies';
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
