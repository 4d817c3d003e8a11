import { roundMoney } from '#shared/money';
import type { EpochMs, Money } from '#shared/units';
import type { Position } from '../holdings';
import type { Contract } from '../market';
import { valueOfDistance } from '../pricing';
import { barEnd } from '../resample';
import { NEW_YORK_CLOSE, zoneNamed } from '../zones';

const rolloverZone = zoneNamed(NEW_YORK_CLOSE);
const SUNDAY = 0;
const SATURDAY = 6;

/** The next 17:00 in New York. */
export const rolloverAfter = (time: EpochMs): EpochMs => barEnd(time, 'D1', rolloverZone);

/** The swap for the night that starts at `rollover`. Weekend nights are charged on the triple day instead. */
export function swapAt(
  contract: Contract,
  position: Position,
  rollover: EpochMs,
  price = position.currentPrice,
): Money {
  const weekday = new Date(rolloverZone.toWall(rollover - 1)).getUTCDay();
  if (weekday === SATURDAY || weekday === SUNDAY) return 0;
  const nights = weekday === contract.tripleSwapDay ? 3 : 1;
  const distance = (position.side === 'buy' ? contract.swapLong : contract.swapShort) * nights;
  const scale = contract.swapScale;
  if (!scale) return roundMoney(valueOfDistance(contract, distance, position.volume, position.currentPrice));
  const growth = (scale.by === 'entry' ? position.price : price) / scale.at;
  return roundMoney(valueOfDistance(contract, distance * growth, position.volume, price));
}
