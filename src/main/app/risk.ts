import { createAgreements } from '../protections/agreements';
import { createBlindSpots } from '../protections/blind-spots';
import { createGuard } from '../protections/guard';
import { startMonitor } from '../protections/monitor';
import { createNewsNotices } from '../protections/news-notices';
import { createSweeper } from '../protections/sweeper';
import { stayAwakeWhileExposed } from '../protections/wakefulness';
import { riskHandlers } from '../risk/handlers';
import { createRecorder } from '../risk/recorder';
import { limitHandlers } from '../risk/settings-handlers';
import { createRiskStatus } from '../risk/status';
import { createSuggestions } from '../risk/suggestions';
import type { WithTrading } from './trading';

export type WithRisk = ReturnType<typeof composeRisk>;

export function composeRisk(parts: WithTrading) {
  const needs = { ...parts, readings: parts.trading.snapshots };
  const agreements = createAgreements(needs);
  const guard = createGuard({ ...needs, agreements, sweeper: createSweeper(needs) });
  parts.rulebook.addBar(guard.bar);
  const tellers = {
    record: createRecorder(needs),
    noticeNews: createNewsNotices(needs),
    blindSpots: createBlindSpots({ ...needs, agreements }),
  };
  parts.onClose(startMonitor({ ...needs, ...tellers, guard }));
  parts.onClose(stayAwakeWhileExposed(needs));

  const riskStatusOf = createRiskStatus(needs);
  const handlers = {
    ...parts.handlers,
    ...limitHandlers({ ...needs, suggestions: createSuggestions(needs) }),
    ...riskHandlers({ ...needs, riskStatusOf }),
    ...agreements.handlers,
  };
  return { ...parts, agreements, riskStatusOf, handlers };
}
