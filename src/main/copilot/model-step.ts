import type { LanguageModelUsage, ModelMessage } from 'ai';
import type { FailureKind } from '../../shared/catalogue/providers';
import { AppError, messageOf } from '../../shared/errors';
import { SECOND_MS } from '../../shared/units';
import { keyOf } from '../ai/ai';
import { failureOfStatus } from '../ai/call';
import type { CallLog } from '../ai/call-log';
import { CLIENTS, fetchInPlace } from '../ai/clients';
import { describeFailure } from '../ai/failures';
import { addressOf, type Provider } from '../ai/providers';
import type { Uses } from '../events/foundation';
import type { Secrets } from '../secrets/secrets';
import type { OfferedTool } from './toolbox';

export interface StepRequest {
  instructions: string;
  messages: ModelMessage[];
  tools: Pick<OfferedTool, 'name' | 'description' | 'inputSchema'>[];
  signal: AbortSignal;
  onText(text: string): void;
}

interface Needs extends Uses<'clock'> {
  secrets: Secrets;
  calls: CallLog;
}

export type ModelStep = ReturnType<typeof createModelStep>;

/** One streamed answer from one provider, priced and logged. The tool calls in it are returned, not run. */
export function createModelStep({ clock, secrets, calls }: Needs) {
  function log(
    provider: Provider,
    startedAt: number,
    usage?: LanguageModelUsage,
    failed?: { failure: FailureKind; message: string },
  ): void {
    const { inputTokens = 0, outputTokens = 0 } = usage ?? {};
    const { input_usd_per_million: priceIn, output_usd_per_million: priceOut } = provider;
    calls.add('copilot', {
      provider_id: provider.id,
      provider: provider.name,
      model: provider.model,
      failure: failed?.failure ?? null,
      message: failed?.message ?? null,
      latency_ms: clock.now() - startedAt,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      cost_usd: priceIn === null || priceOut === null ? null : (inputTokens * priceIn + outputTokens * priceOut) / 1e6,
    });
  }

  return async (provider: Provider, { instructions, messages, tools, signal, onText }: StepRequest) => {
    const { APICallError, jsonSchema, streamText } = await import('ai');
    globalThis.AI_SDK_LOG_WARNINGS = false;
    const { kind, daily_limit_usd: limit } = provider;
    if (kind === 'local') throw new Error('A local agent runs its own steps');
    if (limit !== null && calls.spentToday(provider.id) >= limit) {
      throw new AppError('conflict', describeFailure(provider.name, 'over_limit', `It is ${limit} USD.`));
    }
    const model = await CLIENTS[kind].model(provider.model, {
      baseURL: addressOf(provider),
      apiKey: await keyOf(secrets, provider),
      fetch: fetchInPlace,
    });
    const startedAt = clock.now();
    const stalled = new AbortController();
    const watch = () => clock.after(provider.timeout_seconds * SECOND_MS, () => stalled.abort());
    let stopWatching = watch();
    try {
      const result = streamText({
        model,
        instructions,
        messages,
        tools: Object.fromEntries(
          tools.map(({ name, description, inputSchema }) => [
            name,
            { description, inputSchema: jsonSchema(inputSchema as never) },
          ]),
        ),
        providerOptions: { openai: { store: false }, xai: { store: false } },
        abortSignal: AbortSignal.any([signal, stalled.signal]),
        maxRetries: 0,
        onError() {},
      });
      for await (const part of result.stream) {
        stopWatching();
        stopWatching = watch();
        if (part.type === 'text-delta') onText(part.text);
        if (part.type === 'error') throw part.error;
      }
      const [said, toolCalls, usage] = await Promise.all([result.responseMessages, result.toolCalls, result.usage]);
      log(provider, startedAt, usage);
      // The SDK answers a call that it cannot parse by itself; the caller answers every call, so those are left out.
      return { said: said.filter(({ role }) => role === 'assistant'), toolCalls };
    } catch (error) {
      signal.throwIfAborted();
      const failure = stalled.signal.aborted
        ? 'timeout'
        : APICallError.isInstance(error)
          ? failureOfStatus(error.statusCode)
          : 'malformed';
      const message = describeFailure(provider.name, failure, secrets.redact(messageOf(error)));
      log(provider, startedAt, undefined, { failure, message });
      throw new AppError('unavailable', message);
    } finally {
      stopWatching();
    }
  };
}
