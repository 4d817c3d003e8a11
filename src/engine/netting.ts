import { type Holding, isPosition } from './holdings';
import { widensStop } from './order-rules';

/**
 * A net position has one stop, and each order that adds to it puts its own there. So whatever is held may end up
 * under the widest stop of the orders on its side, and is judged as if it had.
 */
export const underSharedStop = <Held extends Holding>(holdings: readonly Held[]): Held[] =>
  holdings.map((held) => {
    let { stopLoss } = held;
    for (const other of holdings) {
      const addsToIt = !isPosition(other) && other.symbol === held.symbol && other.side === held.side;
      if (addsToIt && widensStop(held.side, stopLoss, other.stopLoss)) stopLoss = other.stopLoss;
    }
    return { ...held, stopLoss };
  });
