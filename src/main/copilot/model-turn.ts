import type { ModelMessage, ToolResultPart } from 'ai';
import { AppError } from '../../shared/errors';
import type { Provider } from '../ai/providers';
import type { Conversations } from './conversations';
import { LOAD_TOOLS, loaderFor, toolsInUse } from './families';
import type { ModelStep, StepRequest } from './model-step';
import type { ToolOutcome, ToolRunner, Turn } from './tool-runner';

const MAX_STEPS = 30;
/** About 100,000 tokens. */
const MAX_HISTORY_CHARACTERS = 350_000;

export interface SpokenTurn extends Turn {
  instructions: string;
  onText(text: string): void;
  /** Saves what has been said so far as an entry. */
  flush(): void;
}

/** Drops the oldest exchanges whole, so that no tool result is left without its call. */
export function recentHistory(messages: ModelMessage[]): ModelMessage[] {
  const starts = messages.flatMap(({ role }, index) => (role === 'user' ? index : []));
  const fits = starts.find((start) => JSON.stringify(messages.slice(start)).length <= MAX_HISTORY_CHARACTERS);
  return messages.slice(fits ?? starts.at(-1));
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Lets a provider's model answer, calling tools until it has no more to call. */
export function createModelTurn({
  conversations,
  runner,
  step,
}: {
  conversations: Conversations;
  runner: ToolRunner;
  step: ModelStep;
}) {
  async function use(turn: Turn, name: string, input: unknown): Promise<ToolOutcome> {
    if (!isRecord(input)) return { text: 'The arguments were not a JSON object.', isError: true };
    const wanted =
      name === LOAD_TOOLS ? [input.families].flat() : [turn.tools.find((tool) => tool.name === name)?.family];
    const added = [...new Set(turn.tools.map(({ family }) => family))].filter((family) => wanted.includes(family));
    const { families } = conversations.get(turn.conversationId);
    conversations.update(turn.conversationId, { families: [...new Set([...families, ...added])] });
    return name === LOAD_TOOLS
      ? { text: `Loaded: ${added.join(', ') || 'nothing'}.`, isError: false }
      : runner.run(turn, name, input);
  }

  async function stepWithFallback(
    [provider, ...others]: Provider[],
    request: StepRequest,
    turn: SpokenTurn,
  ): ReturnType<ModelStep> {
    return step(provider as Provider, request).catch((error: unknown) => {
      if (others.length === 0 || turn.signal.aborted) throw error;
      turn.flush();
      return stepWithFallback(others, request, turn);
    });
  }

  return async (providers: Provider[], turn: SpokenTurn): Promise<void> => {
    const { conversationId, instructions, signal, onText } = turn;
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      signal.throwIfAborted();
      const { messages, families } = conversations.get(conversationId);
      const tools = [loaderFor(turn.tools), ...toolsInUse(turn.tools, families)];
      const { said, toolCalls } = await stepWithFallback(
        providers,
        { instructions, messages: recentHistory(messages), tools, signal, onText },
        turn,
      );
      turn.flush();

      const results: ToolResultPart[] = [];
      for (const { toolCallId, toolName, input } of toolCalls) {
        const { text, isError } = await use(turn, toolName, input);
        results.push({
          type: 'tool-result',
          toolCallId,
          toolName,
          output: { type: isError ? 'error-text' : 'text', value: text },
        });
      }
      const answered: ModelMessage[] = results.length > 0 ? [{ role: 'tool', content: results }] : [];
      conversations.update(conversationId, { messages: [...messages, ...said, ...answered] });
      if (results.length === 0) return;
    }
    throw new AppError('conflict', `It stopped after ${MAX_STEPS} steps. Say “go on” to continue.`);
  };
}
