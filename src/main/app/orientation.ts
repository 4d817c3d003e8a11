import { briefingHandlers } from '../briefing/briefing';
import { capabilityHandlers } from '../briefing/capabilities';
import { createClients } from '../briefing/clients';
import { gettingStartedHandlers } from '../briefing/getting-started';
import { manualHandlers } from '../briefing/manual';
import { selfTestHandlers } from '../briefing/self-test';
import { connectHandlers } from '../connect/handlers';
import { testToastHandlers } from '../connect/test-toast';
import { publishAuthoring } from '../settings/authoring-sign';
import { createAccess } from '../transport/remote/access';
import type { WithReview } from './review';

export function composeOrientation(below: WithReview) {
  const access = createAccess(below);
  below.onClose(access.close);
  const parts = { ...below, clients: { ...createClients(below), access } };
  parts.onClose(parts.clients.forgetAll);
  publishAuthoring(parts);
  const handlers = {
    ...parts.handlers,
    ...briefingHandlers(parts),
    ...capabilityHandlers(parts),
    ...selfTestHandlers(parts),
    ...manualHandlers(parts),
    ...gettingStartedHandlers(parts),
    ...connectHandlers({ ...parts, platform: process.platform }),
    ...testToastHandlers(parts),
    ...access.handlers,
  };
  return { ...parts, handlers };
}
