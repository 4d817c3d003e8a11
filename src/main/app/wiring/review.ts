import { person, SYSTEM } from '#shared/actor';
import { cycleKeyOf } from '../../agents/autonomous-sessions/outcomes';
import { createAlerts } from '../../review/alerts/alerts';
import { createJournal } from '../../review/journal/journal';
import type { TradeRequest } from '../../trading/orders/requests/tables';
import type { WithStrategies } from './strategies';

export type WithReview = ReturnType<typeof composeReview>;

export function composeReview(parts: WithStrategies) {
  const { requests, trades } = parts.trading;
  const playbooksOf = (sessionId: string) =>
    parts.sessions.get(sessionId).playbookIds.flatMap((id) => parts.playbooks.find(id) ?? []);

  /** An autonomous cycle names the playbook that it followed. Any other entry counts under each of its session's. */
  function playbooksBehind(request: TradeRequest) {
    const linked = request.sessionId === null ? [] : playbooksOf(request.sessionId);
    if (request.requestedBy.surface !== 'autopilot') return linked;
    const followed = parts.cycles.withOrderKey(cycleKeyOf(request) ?? '')?.decision?.playbook_id;
    return linked.filter(({ id }) => id === followed);
  }

  const journal = createJournal({ ...parts, requests, trades, playbooksOf, playbooksBehind });
  parts.onClose(journal.close);

  const { signal } = new AbortController();
  const phone = { actor: person('telegram'), signal };
  const alerts = createAlerts({
    ...parts,
    requests,
    decide: async (request_id, decision) => parts.handlers.decide_trade_request({ request_id, decision }, phone),
    summaryOf: (scope) =>
      journal.handlers.get_dashboard_summary({ ...scope, timezone: 'UTC' }, { actor: SYSTEM, signal }),
  });
  parts.onClose(alerts.close);
  return {
    ...parts,
    hasReview: journal.hasReview,
    armedAlerts: alerts.armed,
    handlers: { ...parts.handlers, ...journal.handlers, ...alerts.handlers },
  };
}
