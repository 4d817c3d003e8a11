import type { ModelMessage, ToolResultPart } from 'ai';
import { AppError, messageOf } from '#shared/errors';
import { isRecord } from '#shared/records';
import { withoutThinking } from '../../platform/models/answer-text';
import type { Provider } from '../../platform/models/providers';
import { CHARTS_UNSEEN, createCharts } from './charts';
import type { Conversations } from './conversations';
import { warnOfEnding } from './endings';
import { LOAD_TOOLS, loaderFor, toolsInUse } from './families';
import { type ModelStep, type Step, StepFailure, type StepRequest } from './model-step';
import type { ToolOutcome, ToolRunner, Turn } from './tool-runner';

const MAX_STEPS = 30;
/** About 100,000 tokens. */
const MAX_HISTORY_CHARACTERS = 350_000;

export interface SpokenTurn extends Turn {
  instructions: string;
  onText(text: string): void;
  /** Saves what has been said so far as an entry. */
  flush(): void;
  /** Tells the trader something in the app's own voice, after what has been said so far. */
  notice(text: string): void;
}

const wordsOf = (said: ModelMessage[]): string =>
  withoutThinking(
    said
      .flatMap<string | { type: string; text?: string }>(({ content }) => content)
      .map((part) => (typeof part === 'string' ? part : part.type === 'text' ? part.text : ''))
      .join(''),
  ).trim();

/** Drops the oldest exchanges whole, so that no tool result is left without its call. */
export function recentHistory(messages: ModelMessage[]): ModelMessage[] {
  const starts = messages.flatMap(({ role }, index) => (role === 'user' ? index : []));
  const fits = starts.find((start) => JSON.stringify(messages.slice(start)).length <= MAX_HISTORY_CHARACTERS);
  return messages.slice(fits ?? starts.at(-1));
}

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

  /** Takes the steps of one turn, each from the first provider that answers. */
  function stepsFor(providers: Provider[], turn: SpokenTurn) {
    const charts = createCharts();
    const blind = new Set<Provider>();

    /** No API says beforehand whether a model takes pictures, so it is asked with them first. */
    async function stepWithCharts(provider: Provider, request: StepRequest): Promise<Step> {
      if (blind.has(provider))
        return step(provider, { ...request, instructions: `${request.instructions}\n\n${CHARTS_UNSEEN}` });
      try {
        return await step(provider, { ...request, messages: charts.shownIn(request.messages) });
      } catch (error) {
        if (!charts.any() || !(error instanceof StepFailure) || error.kind !== 'bad_request') throw error;
        blind.add(provider);
        turn.notice(`${provider.model} did not take the chart, so it answers without seeing it.`);
        return stepWithCharts(provider, request);
      }
    }

    function next(request: StepRequest, [provider, ...others] = providers): Promise<Step> {
      return stepWithCharts(provider as Provider, request).catch((error: unknown) => {
        if (!others[0] || turn.signal.aborted) throw error;
        turn.notice(`${messageOf(error)} ${others[0].name} answers instead.`);
        return next(request, others);
      });
    }
    return { charts, next };
  }

  return async (providers: Provider[], turn: SpokenTurn): Promise<void> => {
    const { conversationId, instructions, signal, onText } = turn;
    const { charts, next } = stepsFor(providers, turn);
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      signal.throwIfAborted();
      const { messages, families } = conversations.get(conversationId);
      const tools = [loaderFor(turn.tools), ...toolsInUse(turn.tools, families)];
      const { said, toolCalls, ending } = await next({
        instructions,
        messages: recentHistory(messages),
        tools,
        signal,
        onText,
      });
      turn.flush();

      // The calls in an answer that was stopped short are not run: the rest of it may have changed them.
      if (toolCalls.length === 0 || (ending !== 'whole' && ending !== 'unmarked')) {
        const words = wordsOf(said);
        const kept: ModelMessage[] = toolCalls.length === 0 ? said : [{ role: 'assistant', content: words }];
        if (words) conversations.update(conversationId, { messages: [...messages, ...kept] });
        return warnOfEnding(turn, ending, words);
      }

      const results: ToolResultPart[] = [];
      for (const { toolCallId, toolName, input } of toolCalls) {
        const { text, isError, images = [] } = await use(turn, toolName, input);
        charts.add(toolCallId, images);
        results.push({
          type: 'tool-result',
          toolCallId,
          toolName,
          output: { type: isError ? 'error-text' : 'text', value: text },
        });
      }
      conversations.update(conversationId, { messages: [...messages, ...said, { role: 'tool', content: results }] });
    }
    throw new AppError('conflict', `It stopped after ${MAX_STEPS} steps. Say “go on” to continue.`);
  };
}
