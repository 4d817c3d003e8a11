import { candleHandlers } from '../market/candle-handlers';
import { symbolHandlers } from '../market/symbol-handlers';
import type { WithHistory } from './history';

export type WithMarket = ReturnType<typeof composeMarket>;

export function composeMarket(parts: WithHistory) {
  const { venues, history } = parts;
  return { ...parts, handlers: { ...parts.handlers, ...symbolHandlers(venues), ...candleHandlers(venues, history) } };
}
