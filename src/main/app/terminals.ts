import { demoTradeHandlers } from '../accounts/demo-trade';
import type { WithTrading } from './trading';

export function composeTerminals<Parts extends WithTrading>(parts: Parts) {
  const handlers: Parts['handlers'] = parts.handlers;
  return { ...(parts as Omit<Parts, 'handlers'>), handlers: { ...handlers, ...demoTradeHandlers(parts) } };
}
