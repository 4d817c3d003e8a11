import type { ModelMessage, StepResult, ToolSet } from 'ai';
import { AppError, messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import { keyOf } from '../../platform/models/ai';
import { withBoundsInWords } from '../../platform/models/answer-form';
import { endingOf } from '../../platform/models/call';
import { modelOf, STORE_NOTHING } from '../../platform/models/clients';
import { checkPromptWasWhole, type Exchange } from '../../platform/models/cut-prompt';
import { failureOfError, wrongAddress } from '../../platform/models/diagnose';
import { describeFailure, type Failure } from '../../platform/models/failures';
import type { Meter } from '../../platform/models/meter';
import { addressOf, type Provider } from '../../platform/models/providers';
import { type Usage, usageOf } from '../../platform/models/tokens';
import type { Secrets } from '../../platform/secrets/secrets';
import type { OfferedTool } from './toolbox';

export interface StepRequest {
  instructions: string;
  messages: ModelMessage[];
  tools: Pick<OfferedTool, 'name' | 'description' | 'inputSchema'>[];
  signal: AbortSignal;
  onText(text: string): void;
}

export interface Step {
  said: ModelMessage[];
  toolCalls: StepResult<ToolSet>['toolCalls'];
  /** `unmarked`: the stream just stopped, as a whole answer does on some servers and a broken one does on all. */
  ending: ReturnType<typeof endingOf> | 'unmarked';
}

export class StepFailure extends AppError {
  readonly kind: Failure['failure'];

  constructor(kind: Failure['failure'], message: string) {
    super('unavailable', message);
    this.kind = kind;
  }
}

interface Needs extends Uses<'clock'> {
  secrets: Secrets;
  meter: Meter;
}

export type ModelStep = ReturnType<typeof createModelStep>;

/** Reads the stream to its end, and tells `onPart` what each part adds to what the model wrote. */
async function stream(exchange: Exchange, onPart: (written: string, spoken: boolean) => void) {
  const { streamText } = await import('ai');
  const result = streamText({ ...exchange, providerOptions: STORE_NOTHING, maxRetries: 0, onError() {} });
  let unmarked = false;
  for await (const part of result.stream) {
    if (part.type === 'text-delta' || part.type === 'reasoning-delta') onPart(part.text, part.type === 'text-delta');
    else onPart(part.type === 'tool-call' ? JSON.stringify([part.toolName, part.input]) : '', false);
    if (part.type !== 'error') continue;
    unmarked = /without a finish reason/.test(messageOf(part.error));
    if (!unmarked) throw part.error;
  }
  const [messages, last] = await Promise.all([result.responseMessages, result.finalStep]);
  // The SDK answers a call that it cannot parse by itself; the caller answers every call, so those are left out.
  const said = messages.filter(({ role }) => role === 'assistant');
  const step: Step = { said, toolCalls: last.toolCalls, ending: unmarked ? 'unmarked' : endingOf(last) };
  return { step, last };
}

/** One streamed answer from one provider, priced and logged. The tool calls in it are returned, not run. */
export function createModelStep({ clock, secrets, meter }: Needs) {
  return async (provider: Provider, { instructions, messages, tools, signal, onText }: StepRequest): Promise<Step> => {
    const { jsonSchema } = await import('ai');
    const { kind } = provider;
    if (kind === 'local') throw new Error('A local agent runs its own steps');
    const overLimit = meter.overLimit(provider);
    if (overLimit) throw new AppError('conflict', describeFailure(provider.name, 'over_limit', overLimit.message));
    const compatible = kind === 'compatible';
    const stalled = new AbortController();
    const exchange: Exchange = {
      model: await modelOf({ ...provider, kind }, await keyOf(secrets, provider), 'copilot'),
      instructions,
      messages,
      tools: Object.fromEntries(
        tools.map(({ name, description, inputSchema: schema }) => [
          name,
          { description, inputSchema: jsonSchema((compatible ? withBoundsInWords(schema) : schema) as never) },
        ]),
      ),
      abortSignal: AbortSignal.any([signal, stalled.signal]),
    };

    const startedAt = clock.now();
    const watch = () => clock.after(provider.timeout_seconds * SECOND_MS, () => stalled.abort());
    let stopWatching = watch();
    let written = '';
    let usage: Usage | undefined;
    const record = (failed: Failure | null) => {
      usage ??= written ? usageOf(undefined, exchange, written) : undefined;
      return meter.record(provider, { feature: 'copilot', startedAt, usage, failed });
    };

    async function answer(): Promise<Step | Failure> {
      const { step, last } = await stream(exchange, (more, spoken) => {
        stopWatching();
        stopWatching = watch();
        written += more;
        if (spoken) onText(more);
      });
      if (step.ending === 'unmarked' && !written) return wrongAddress(addressOf(provider), 'sent no answer');
      usage = usageOf(last.usage, exchange, written);
      return (compatible && (await checkPromptWasWhole(exchange, usage, last.providerMetadata))) || step;
    }

    const outcome = await answer()
      .catch((error: unknown): Failure | Promise<Failure> => {
        signal.throwIfAborted();
        if (!stalled.signal.aborted) return failureOfError(addressOf(provider), error);
        return { failure: 'timeout', message: `It has ${provider.timeout_seconds} s.` };
      })
      .finally(() => stopWatching());
    if ('failure' in outcome) throw new StepFailure(outcome.failure, record(outcome).message ?? '');
    record(null);
    return outcome;
  };
}
