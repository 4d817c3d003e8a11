import { demoTradeHandlers } from '../accounts/demo-trade';
import { buildHandlers } from '../drafts/build-handlers';
import { createDrafts } from '../drafts/drafts';
import { draftHandlers } from '../drafts/handlers';
import { createWorkshop } from '../drafts/workshop';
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
