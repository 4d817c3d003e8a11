import type { FinishReason, LanguageModelUsage } from 'ai';
import type { z } from 'zod';
import type { FailureKind, HostedKind } from '../../shared/catalogue/providers';
import { messageOf } from '../../shared/errors';
import { SECOND_MS } from '../../shared/units';
import { CLIENTS, fetchInPlace } from './clients';
import { addressOf, type Provider } from './providers';

export interface Question<Value> {
  system: string;
  prompt: string;
  /** PNG files. */
  images?: readonly Uint8Array[] | undefined;
  /** The answer's shape. Make fields nullable and not optional: OpenAI refuses optional ones. */
  schema: z.ZodType<Value>;
}

export interface Failure {
  failure: FailureKind;
  message: string;
  retryAfterMs?: number | undefined;
}

export type Reply<Value> = { text: string; usage?: LanguageModelUsage | undefined } & ({ value: Value } | Failure);

export function failureOfStatus(status: number | undefined): FailureKind {
  if (status === undefined) return 'unreachable';
  if (status === 401 || status === 403) return 'bad_key';
  if (status === 408) return 'timeout';
  if (status === 429) return 'rate_limited';
  if (status >= 500) return 'server_error';
  return status >= 400 ? 'bad_request' : 'malformed';
}

function unusable(finish: FinishReason | undefined, text: string): Failure {
  if (finish === 'content-filter') return { failure: 'refused', message: text };
  if (finish === 'length') return { failure: 'malformed', message: 'It was cut off at the model’s length limit.' };
  return { failure: 'malformed', message: text ? `It began: ${text}` : 'It was empty.' };
}

/** One request to one provider. Every way in which it can go wrong comes back as a `Failure`. */
export async function callModel<Value>(
  provider: Provider & { kind: HostedKind },
  apiKey: string,
  { system, prompt, images = [], schema }: Question<Value>,
  abortSignal: AbortSignal,
): Promise<Reply<Value>> {
  const { APICallError, generateText, NoObjectGeneratedError, Output } = await import('ai');
  // The SDK would print its warnings on the command's own output.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const options = { baseURL: addressOf(provider), apiKey, fetch: fetchInPlace };
  const pictures = images.map((data) => ({ type: 'file' as const, mediaType: 'image/png', data }));
  try {
    const result = await generateText({
      model: await CLIENTS[provider.kind].model(provider.model, options),
      instructions: system,
      messages: [{ role: 'user', content: [{ type: 'text', text: prompt }, ...pictures] }],
      output: Output.object({ schema }),
      providerOptions: { openai: { store: false }, xai: { store: false } },
      maxRetries: 0,
      abortSignal,
    });
    const { text, usage, finishReason } = result;
    return { text, usage, ...(finishReason === 'stop' ? { value: result.output } : unusable(finishReason, text)) };
  } catch (error) {
    if (NoObjectGeneratedError.isInstance(error)) {
      const { text = '', usage, finishReason } = error;
      return { text, usage, ...unusable(finishReason, text) };
    }
    if (!APICallError.isInstance(error)) {
      return { text: '', failure: error instanceof TypeError ? 'unreachable' : 'malformed', message: messageOf(error) };
    }
    const retryAfterMs = Number(error.responseHeaders?.['retry-after']) * SECOND_MS;
    return {
      text: '',
      failure: failureOfStatus(error.statusCode),
      message: error.message,
      retryAfterMs: retryAfterMs >= 0 ? retryAfterMs : undefined,
    };
  }
}
