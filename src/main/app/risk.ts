import { riskHandlers } from '../risk/handlers';
import { createRiskStatus } from '../risk/status';
import type { WithTrading } from './trading';

export type WithRisk = ReturnType<typeof composeRisk>;

export function composeRisk(parts: WithTrading) {
  const riskStatusOf = createRiskStatus({ ...parts, snapshotOf: parts.trading.snapshotOf });
  return { ...parts, riskStatusOf, handlers: { ...parts.handlers, ...riskHandlers({ ...parts, riskStatusOf }) } };
}
