import type { Quote } from '#engine/market';
import type { Leg } from '../requests/leg';

/** A level this far from the price is more likely a distance that was given in a price's place. */
const FAR_SHARE = 0.25;

export const FAR_LEVEL = 'Check the level:';

/** Warnings about the levels that a leg sets. They stop nothing, since a far level can be meant. */
export function farLevels({ instruction, prior }: Leg, { bid }: Quote): string[] {
  if (!('stopLoss' in instruction)) return [];
  const price = instruction.price ?? bid;
  const levels = [
    ['stop-loss', instruction.stopLoss, prior?.stopLoss],
    ['take-profit', instruction.takeProfit, prior?.takeProfit],
  ] as const;
  return levels.flatMap(([name, level, before]) => {
    const share = level === null || level === before ? 0 : Math.abs(level - price) / price;
    const far = `${(share * 100).toFixed(1)}% away from the price of ${price}`;
    return share < FAR_SHARE ? [] : `${FAR_LEVEL} the ${name} of ${level} is ${far}. It is a price, not a distance.`;
  });
}
