import { type AiFeature, type Attempt, PROVIDER_FACTS } from '#shared/catalogue/providers';
import { AppError, messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Uses } from '../events/foundation';
import { sleep } from '../runtime/clock';
import type { Secrets } from '../secrets/secrets';
import { CUT_OFF, callModel, type Question, type Reply } from './call';
import type { HostedProvider } from './clients';
import { ModelFailure, pauseAfter } from './failures';
import type { Habits } from './habits';
import { askLocalAgent } from './local/ask-local';
import type { Meter } from './meter';
import { type Connection, type Provider, type ProviderChoice, type Providers, secretOf } from './providers';

export interface Request<Value> extends Question<Value>, Partial<ProviderChoice> {
  feature: AiFeature;
  signal: AbortSignal;
  /** Told of each call as it ends, so that what was paid for is known even if the request is then cancelled. */
  onCall?(attempt: Attempt, text: string): void;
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
  habits: Habits;
  meter: Meter;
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

const withCorrection = <Value>(question: Question<Value>, problem: string): Question<Value> => ({
  ...question,
  form: (problem === CUT_OFF && question.shortForm) || question.form,
  prompt: `${question.prompt}\n\nYour last answer could not be used. ${problem}\nAnswer again, with one JSON object.`,
});

/** A model whose full answer is cut off this many times running is asked for the short one from then on. */
const MOST_CUTS = 2;

export type Ai = ReturnType<typeof createAi>;

export function createAi({ clock, providers, secrets, habits, meter }: Needs) {
  const cutsInARow = new Map<string, number>();

  async function askHosted<Value>(
    feature: AiFeature | 'test',
    provider: HostedProvider,
    question: Question<Value>,
    abortSignal: AbortSignal,
  ) {
    // A test starts over, since a server may have learned a stricter format.
    const format = feature === 'test' ? 'json_schema' : habits.of(provider).format;
    const reply = await callModel(provider, question, {
      apiKey: await keyOf(secrets, provider),
      feature,
      format,
      abortSignal,
    });
    if (reply.usage) habits.learn(provider, 'format', reply.format);
    return reply;
  }

  async function replyOf<Value>(
    feature: AiFeature | 'test',
    provider: Provider,
    question: Question<Value>,
    signal: AbortSignal,
  ) {
    const { timeout_seconds: seconds } = provider;
    const overLimit = meter.overLimit(provider);
    if (overLimit) return { text: '', ...overLimit };
    const deadline = new AbortController();
    const cancel = clock.after(seconds * SECOND_MS, () => deadline.abort());
    const stopped = AbortSignal.any([signal, deadline.signal]);
    try {
      const { kind, command } = provider;
      const reply = await (kind === 'local'
        ? askLocalAgent(command ?? '', question, stopped)
        : askHosted(feature, { ...provider, kind }, question, stopped));
      if (!stopped.aborted) return reply;
      return {
        text: reply.text,
        usage: reply.usage,
        failure: 'timeout',
        message: `It has ${seconds} s.`,
      } satisfies Reply<Value>;
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { text: '', failure: 'bad_key', message: messageOf(error) } satisfies Reply<Value>;
    } finally {
      cancel();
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
    const startedAt = clock.now();
    const reply: Reply<Value> = await replyOf(feature, provider, question, signal);
    signal.throwIfAborted();
    const failed = 'failure' in reply ? reply : null;
    return { reply, made: meter.record(provider, { feature, startedAt, usage: reply.usage, failed }) };
  }

  return {
    attempt,

    /** Asks the provider and then its fallback, each with retries. Throws a `ModelFailure`, or the signal's reason. */
    async ask<Value>(request: Request<Value>): Promise<Answer<Value>> {
      const { feature, signal } = request;
      const attempts: Attempt[] = [];
      let text = '';
      for (const provider of providers.chain(feature, request)) {
        const model = `${provider.id}:${provider.model}`;
        const cuts = request.shortForm ? (cutsInARow.get(model) ?? 0) : 0;
        const first: Question<Value> = cuts < MOST_CUTS ? request : { ...request, form: request.shortForm };
        let question = first;
        // Counted apart, so that a busy server does not use up the model's one chance to correct itself.
        const failures = { ofAnswer: 0, ofServer: 0 };
        for (;;) {
          const { reply, made } = await attempt(feature, provider, question, signal);
          attempts.push(made);
          text = secrets.redact(reply.text) || text;
          request.onCall?.(made, text);
          if (question === request && request.shortForm)
            cutsInARow.set(model, 'failure' in reply && reply.message === CUT_OFF ? cuts + 1 : 0);
          if ('value' in reply)
            return { value: JSON.parse(secrets.redact(JSON.stringify(reply.value))), text, attempts };
          const unread = reply.failure === 'malformed';
          const pauseMs = pauseAfter(reply, ++failures[unread ? 'ofAnswer' : 'ofServer']);
          if (pauseMs === null) break;
          if (unread) question = withCorrection(first, reply.message);
          if (pauseMs > 0) await sleep(clock, pauseMs, signal);
        }
      }
      throw new ModelFailure(attempts, text);
    },
  };
}
