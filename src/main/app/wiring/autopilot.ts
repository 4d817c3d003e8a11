import { holdInBackground } from '../../agents/autonomous-sessions/background';
import { createBriefs } from '../../agents/autonomous-sessions/briefs';
import { createCycleStore } from '../../agents/autonomous-sessions/cycle-store';
import { startEngine } from '../../agents/autonomous-sessions/engine';
import { createGatherer } from '../../agents/autonomous-sessions/gather';
import { cycleHandlers } from '../../agents/autonomous-sessions/handlers';
import { followIdeas } from '../../agents/autonomous-sessions/idea-progress';
import { createOrderPlacer } from '../../agents/autonomous-sessions/orders';
import { createCycleRunner } from '../../agents/autonomous-sessions/run-cycle';
import { createSchedule } from '../../agents/autonomous-sessions/schedule';
import { createTurns } from '../../agents/autonomous-sessions/turns';
import type { WithObservation } from './observation';

export type WithAutopilot = ReturnType<typeof composeAutopilot>;

export function composeAutopilot(below: WithObservation) {
  const parts = { ...below, briefs: createBriefs(below), cycles: createCycleStore(below) };
  const inner = {
    ...parts,
    takeTurn: createTurns(),
    gatherer: createGatherer(parts),
    placeOrders: createOrderPlacer(parts),
  };
  parts.mandates.pinWith('autonomous', parts.briefs.pins);
  followIdeas(parts);
  holdInBackground(parts);
  const engine = startEngine({ ...inner, schedule: createSchedule(inner), runCycle: createCycleRunner(inner) });
  parts.onClose(engine.close);
  parts.neededWhile(engine.isBusy);
  return { ...parts, handlers: { ...parts.handlers, ...cycleHandlers(parts) } };
}
