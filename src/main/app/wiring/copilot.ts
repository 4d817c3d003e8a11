import { createConversations } from '../../agents/copilot/conversations';
import { createCopilot } from '../../agents/copilot/copilot';
import { copilotHandlers } from '../../agents/copilot/handlers';
import { createModelStep } from '../../agents/copilot/model-step';
import { createSources } from '../../agents/copilot/sources';
import { createToolRunner } from '../../agents/copilot/tool-runner';
import { createToolbox } from '../../agents/copilot/toolbox';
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
