import { hash } from 'node:crypto';
import type { z } from 'zod';
import { decisionSchema } from '#shared/autopilot';
import type { Transcript } from '#shared/catalogue/cycles';
import { type Ai, costOf } from '../../../platform/models/ai';
import { formInWords } from '../../../platform/models/answer-form';
import type { Provider } from '../../../platform/models/providers';
import { estimateTokens, TOKENS_PER_IMAGE } from '../../../platform/models/tokens';
import type { RunRecord } from './record';

export type Question = Omit<Transcript, 'answer'>;

/** A decision with a few sentences of reasoning. A model that thinks first uses more. */
export const TOKENS_PER_ANSWER = 400;

export const tokensOf = ({ system, prompt, images }: Question): number =>
  estimateTokens(system + formInWords(decisionSchema) + prompt) + images.length * TOKENS_PER_IMAGE;

export function likelyCost({ input_usd_per_million, output_usd_per_million }: Provider, question: Question) {
  if (input_usd_per_million === null || output_usd_per_million === null) return null;
  return (tokensOf(question) * input_usd_per_million + TOKENS_PER_ANSWER * output_usd_per_million) / 1e6;
}

interface Terms {
  provider: Provider;
  fallback: Provider | undefined;
  budgetUsd: number;
  reuse: boolean;
  signal: AbortSignal;
}

export type Answers = ReturnType<typeof createAnswers>;

/** One run's answers, from the record or else from the model. */
export function createAnswers({ ai, record }: { ai: Ai; record: RunRecord }, terms: Terms) {
  const { provider, fallback, budgetUsd, reuse, signal } = terms;
  const tally = { asked: 0, reused: 0, paidUsd: 0 };
  // A recorded answer counts at what it once cost, so that a rerun ends where the first run did.
  let countedUsd = 0;
  let dearestUsd: number | undefined;

  async function ask(key: string, { images, ...texts }: Question, form: z.ZodType) {
    const { value, text, attempts } = await ai.ask({
      ...texts,
      images: images.map((image) => Buffer.from(image, 'base64')),
      feature: 'backtests',
      schema: decisionSchema,
      form,
      provider_id: provider.id,
      fallback_provider_id: fallback?.id ?? null,
      signal,
    });
    const model = attempts.at(-1)?.model ?? provider.model;
    const answer = { key, decision: value, text, model, costUsd: costOf(attempts) };
    record.keepAnswer(answer);
    tally.asked++;
    tally.paidUsd += answer.costUsd ?? 0;
    return answer;
  }

  return {
    tally,

    /** Null when one more answer as dear as the dearest so far would pass the budget. */
    async to(question: Question, form: z.ZodType) {
      if (countedUsd + (dearestUsd ?? likelyCost(provider, question) ?? 0) > budgetUsd) return null;
      const key = hash('sha256', JSON.stringify([provider.kind, provider.model, provider.command, question]));
      const recorded = reuse ? record.answerTo(key) : undefined;
      if (recorded) tally.reused++;
      const answer = recorded ?? (await ask(key, question, form));
      countedUsd += answer.costUsd ?? 0;
      dearestUsd = Math.max(dearestUsd ?? 0, answer.costUsd ?? 0);
      return { ...answer, paidUsd: recorded ? 0 : answer.costUsd };
    },
  };
}
