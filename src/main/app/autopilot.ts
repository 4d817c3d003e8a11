import { holdInBackground } from '../autopilot/background';
import { createBriefs } from '../autopilot/briefs';
import { createCycleStore } from '../autopilot/cycle-store';
import { startEngine } from '../autopilot/engine';
import { createGatherer } from '../autopilot/gather';
import { cycleHandlers } from '../autopilot/handlers';
import { followIdeas } from '../autopilot/idea-progress';
import { createOrderPlacer } from '../autopilot/orders';
import { createCycleRunner } from '../autopilot/run-cycle';
import { createSchedule } from '../autopilot/schedule';
import { createTurns } from '../autopilot/turns';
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
