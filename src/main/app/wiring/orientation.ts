import { publishAuthoring } from '../../platform/settings/authoring-sign';
import { connectHandlers } from '../agent-setup/handlers';
import { testToastHandlers } from '../agent-setup/test-toast';
import { createAccess } from '../api/remote/access';
import { briefingHandlers } from '../onboarding/briefing';
import { capabilityHandlers } from '../onboarding/capabilities';
import { createClients } from '../onboarding/clients';
import { gettingStartedHandlers } from '../onboarding/getting-started';
import { manualHandlers } from '../onboarding/manual';
import { selfTestHandlers } from '../onboarding/self-test';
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
