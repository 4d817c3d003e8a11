import { type AiFeature, type Attempt, PROVIDER_FACTS } from '../../shared/catalogue/providers';
import { AppError, messageOf } from '../../shared/errors';
import { SECOND_MS } from '../../shared/units';
import type { Uses } from '../events/foundation';
import type { Secrets } from '../secrets/secrets';
import { callModel, type Question, type Reply } from './call';
import type { CallLog } from './call-log';
import { describeFailure, ModelFailure, pauseAfter } from './failures';
import { askLocalAgent } from './local/ask-local';
import { type Connection, type Provider, type ProviderChoice, type Providers, secretOf } from './providers';

export interface Request<Value> extends Question<Value>, Partial<ProviderChoice> {
  feature: AiFeature;
  signal: AbortSignal;
}

export interface Answer<Value> {
  value: Value;
  /** As the model wrote it. */
  text: string;
  /** Every call that it took. The last one answered. */
  attempts: Attempt[];
}

interface Needs extends Uses<'clock'> {
  providers: Providers;
  secrets: Secrets;
  calls: CallLog;
}

/** Null when no call had a price. */
export function costOf(attempts: readonly Attempt[]): number | null {
  const priced = attempts.flatMap(({ cost_usd }) => cost_usd ?? []);
  return priced.length === 0 ? null : priced.reduce((sum, cost) => sum + cost);
}

/** An OpenAI-compatible endpoint may need no key. */
export async function keyOf(secrets: Secrets, connection: Connection): Promise<string> {
  const secret = secretOf(connection);
  const key = await secrets.get(secret);
  if (key || secret.variables.length === 0) return key ?? '';
  const { label } = PROVIDER_FACTS[connection.kind];
  throw new AppError('conflict', `Enter the ${label} key under AI Providers, or set ${secret.variables[0]}.`);
}

export type Ai = ReturnType<typeof createAi>;

export function createAi({ clock, providers, secrets, calls }: Needs) {
  async function replyOf<Value>(provider: Provider, question: Question<Value>, signal: AbortSignal) {
    const { daily_limit_usd: limit, timeout_seconds: seconds } = provider;
    if (limit !== null && calls.spentToday(provider.id) >= limit) {
      return { text: '', failure: 'over_limit', message: `It is ${limit} USD.` } satisfies Reply<Value>;
    }
    const deadline = new AbortController();
    const cancel = clock.after(seconds * SECOND_MS, () => deadline.abort());
    const abort = () => deadline.abort();
    signal.addEventListener('abort', abort);
    try {
      const { kind, command } = provider;
      const reply = await (kind === 'local'
        ? askLocalAgent(command ?? '', question, deadline.signal)
        : callModel({ ...provider, kind }, await keyOf(secrets, provider), question, deadline.signal));
      if (!deadline.signal.aborted) return reply;
      return { text: '', failure: 'timeout', message: `It has ${seconds} s.` } satisfies Reply<Value>;
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { text: '', failure: 'bad_key', message: messageOf(error) } satisfies Reply<Value>;
    } finally {
      cancel();
      signal.removeEventListener('abort', abort);
    }
  }

  /** One call, priced and logged. */
  async function attempt<Value>(
    feature: AiFeature | 'test',
    provider: Provider,
    question: Question<Value>,
    signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    const started = clock.now();
    const reply: Reply<Value> = await replyOf(provider, question, signal);
    signal.throwIfAborted();
    const { inputTokens = 0, outputTokens = 0 } = reply.usage ?? {};
    const { input_usd_per_million: priceIn, output_usd_per_million: priceOut } = provider;
    const failed = 'failure' in reply;
    const made: Attempt = {
      provider_id: provider.id,
      provider: provider.name,
      model: provider.model,
      failure: failed ? reply.failure : null,
      message: failed ? describeFailure(provider.name, reply.failure, secrets.redact(reply.message)) : null,
      latency_ms: clock.now() - started,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      cost_usd: priceIn === null || priceOut === null ? null : (inputTokens * priceIn + outputTokens * priceOut) / 1e6,
    };
    calls.add(feature, made);
    return { reply, made };
  }

  const pause = (delayMs: number, signal: AbortSignal) =>
    new Promise<void>((resolve) => {
      const cancel = clock.after(delayMs, finish);
      signal.addEventListener('abort', finish);
      function finish() {
        cancel();
        signal.removeEventListener('abort', finish);
        resolve();
      }
    });

  return {
    attempt,

    /** Asks the provider and then its fallback, each with retries. Throws a `ModelFailure`, or the signal's reason. */
    async ask<Value>(request: Request<Value>): Promise<Answer<Value>> {
      const { feature, signal } = request;
      const attempts: Attempt[] = [];
      for (const provider of providers.chain(feature, request)) {
        for (let tries = 1; ; tries++) {
          const { reply, made } = await attempt(feature, provider, request, signal);
          attempts.push(made);
          if ('value' in reply) {
            const value: Value = JSON.parse(secrets.redact(JSON.stringify(reply.value)));
            return { value, text: secrets.redact(reply.text), attempts };
          }
          const pauseMs = pauseAfter(reply, tries);
          if (pauseMs === null) break;
          if (pauseMs > 0) await pause(pauseMs, signal);
        }
      }
      throw new ModelFailure(attempts);
    },
  };
}
