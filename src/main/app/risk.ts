import { riskHandlers } from '../risk/handlers';
import { limitHandlers } from '../risk/settings-handlers';
import { createRiskStatus } from '../risk/status';
import { createSuggestions } from '../risk/suggestions';
import type { WithTrading } from './trading';

export type WithRisk = ReturnType<typeof composeRisk>;

export function composeRisk(parts: WithTrading) {
  const needs = { ...parts, readings: parts.trading.snapshots };
  const riskStatusOf = createRiskStatus(needs);
  const handlers = {
    ...parts.handlers,
    ...limitHandlers({ ...needs, suggestions: createSuggestions(needs) }),
    ...riskHandlers({ ...needs, riskStatusOf }),
  };
  return { ...parts, riskStatusOf, handlers };
}
