import { at, type Bars } from '#engine/bars';
import { formatDate } from '#shared/format';
import { rootIn } from '#shared/futures/names';
import { rootNamed } from '#shared/futures/roots';
import { fromIso, YEAR_MS } from '#shared/units';
import { LEVELS } from '../../brokers/practice/simulated-futures';
import { builtInFor, PRACTICE_SYMBOLS } from '../../brokers/practice/specs';

/** When the real markets stood at the levels around which the simulated ones move. */
const THEN = fromIso('2025-03-01');
const TRADING_DAYS_A_YEAR = 260;
/** Those levels are round figures, so even a file of that day gets the room of this many years. */
const LEAST_YEARS = 2;
const DEVIATIONS = 6;

function levelOf(symbol: string): [anchor: number, dailyVolatility: number] | undefined {
  const builtIn = PRACTICE_SYMBOLS.find(({ spec }) => spec === builtInFor(symbol));
  return builtIn ? [builtIn.anchor, builtIn.dailyVolatility] : LEVELS[rootNamed(rootIn(symbol) ?? '')?.fullSize ?? ''];
}

/** A warning where a file's last price is further from a known market's than that market could have moved. */
export function notesOnLevel(symbol: string, { time, close }: Bars): string[] {
  const [usual, dailyVolatility] = levelOf(symbol) ?? [];
  if (!usual || !dailyVolatility) return [];
  const [when, price] = [at(time, time.length - 1), at(close, close.length - 1)];
  const years = Math.max(LEAST_YEARS, Math.abs(when - THEN) / YEAR_MS);
  if (Math.abs(Math.log(price / usual)) <= DEVIATIONS * dailyVolatility * Math.sqrt(years * TRADING_DAYS_A_YEAR))
    return [];
  return [
    `Check that this file is of ${symbol}: it has ${price} on ${formatDate(when)}, and that market stood near ${usual} in 2025.`,
  ];
}
