import { createConversations } from '../copilot/conversations';
import { createCopilot } from '../copilot/copilot';
import { copilotHandlers } from '../copilot/handlers';
import { createModelStep } from '../copilot/model-step';
import { createSources } from '../copilot/sources';
import { createToolRunner } from '../copilot/tool-runner';
import { createToolbox } from '../copilot/toolbox';
import type { WithReview } from './review';

export function composeCopilot(parts: WithReview) {
  const sources = createSources(parts);
  const toolbox = createToolbox({ ...parts, sources });
  const records = { ...parts, conversations: createConversations(parts), revisionOf: parts.library.revisionOf };
  const runner = createToolRunner(records);
  const copilot = createCopilot({ ...records, toolbox, runner, step: createModelStep(parts) });
  parts.onClose(() => copilot.close().then(() => Promise.all([toolbox.close(), sources.close()])));
  return { ...sources.handlers, ...copilotHandlers({ ...records, copilot, runner, editor: parts.handlers }) };
}
