import { buildHandlers } from '../../strategies/platform-scripts/build-handlers';
import { createDrafts } from '../../strategies/platform-scripts/drafts';
import { draftHandlers } from '../../strategies/platform-scripts/handlers';
import { createWorkshop } from '../../strategies/platform-scripts/workshop';
import { demoTradeHandlers } from '../../trading/demo-trade/demo-trade';
import type { WithStrategies } from './strategies';

export function composeTerminals<Parts extends WithStrategies>(parts: Parts) {
  const needs = { ...parts, drafts: createDrafts(parts), workshop: createWorkshop(parts) };
  const draftFeature = { ...draftHandlers(needs), ...buildHandlers(needs) };
  const handlers: Parts['handlers'] = parts.handlers;
  return {
    ...(parts as Omit<Parts, 'handlers'>),
    handlers: { ...handlers, ...demoTradeHandlers(parts), ...draftFeature },
  };
}
