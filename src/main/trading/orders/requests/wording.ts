import { formatLevel } from '#shared/format';
import type { RequestAction } from '#shared/trading';
import { formatLots, type Price } from '#shared/units';
import type { Leg } from './leg';

export function describeLeg({ instruction, side, digits, prior }: Leg): string {
  const shown = (price: Price | null) => formatLevel(price, digits);
  const trade = `${instruction.symbol} ${side}`;
  const held = prior && formatLots(prior.volume);
  switch (instruction.kind) {
    case 'open': {
      const resting =
        instruction.price === null ? '' : ` with a ${instruction.type} order at ${shown(instruction.price)}`;
      return `${side === 'buy' ? 'Buy' : 'Sell'} ${formatLots(instruction.volume)} lots of ${instruction.symbol}${resting}`;
    }
    case 'close':
      return instruction.volume === prior?.volume
        ? `Close the ${trade} of ${formatLots(instruction.volume)} lots`
        : `Close ${formatLots(instruction.volume)} of ${held} lots of the ${trade}`;
    case 'cancel':
      return `Cancel the ${trade} order of ${held} lots`;
    case 'modify': {
      const moves = [
        ['price', prior?.pending ? prior.price : null, instruction.price],
        ['stop', prior?.stopLoss ?? null, instruction.stopLoss],
        ['target', prior?.takeProfit ?? null, instruction.takeProfit],
      ] as const;
      const changed = moves
        .filter(([, from, to]) => from !== to)
        .map(([what, from, to]) => `${what} ${shown(from)} → ${shown(to)}`);
      return `Change the ${trade} of ${held} lots: ${changed.join(', ')}`;
    }
  }
}

/** One line in the app's own words. Nothing in it is an agent's text. */
export function summarise(action: RequestAction, legs: readonly Leg[]): string {
  const [first] = legs;
  if (!first) return action === 'open' ? 'Open a trade' : `A request to ${action.replace('_', ' ')}`;
  const own = legs.filter(({ accountId }) => accountId === first.accountId);
  const accounts = new Set(legs.map(({ accountId }) => accountId)).size;
  const trades = new Set(own.map(({ tradeId }) => tradeId)).size;
  const all = action === 'close_all' ? `Close all ${trades} positions` : `Cancel all ${trades} pending orders`;
  // A close of a partly filled order comes after the cancellation of its remainder.
  const one = `${describeLeg(own.at(-1) ?? first)}${own.length > 1 ? ', and cancel its remainder' : ''}`;
  return `${trades > 1 ? all : one}${accounts > 1 ? `, on ${accounts} accounts` : ''}`;
}
