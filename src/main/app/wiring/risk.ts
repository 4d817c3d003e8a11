import { createAgreements } from '../../trading/protections/agreements';
import { createBlindSpots } from '../../trading/protections/blind-spots';
import { createGuard } from '../../trading/protections/guard';
import { startMonitor } from '../../trading/protections/monitor';
import { createNewsNotices } from '../../trading/protections/news-notices';
import { createSweeper } from '../../trading/protections/sweeper';
import { stayAwakeWhileExposed } from '../../trading/protections/wakefulness';
import { riskHandlers } from '../../trading/risk/handlers';
import { createRecorder } from '../../trading/risk/recorder';
import { limitHandlers } from '../../trading/risk/settings-handlers';
import { createRiskStatus } from '../../trading/risk/status';
import { createSuggestions } from '../../trading/risk/suggestions';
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
