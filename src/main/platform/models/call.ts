import type { FinishReason } from 'ai';
import type { z } from 'zod';
import { type AiFeature, ANSWER_FORMATS, type AnswerFormat } from '#shared/catalogue/providers';
import { formInWords, jsonSchemaOf, withBoundsInWords } from './answer-form';
import { type HostedProvider, modelOf, STORE_NOTHING } from './clients';
import { checkPromptWasWhole } from './cut-prompt';
import { failureOfError } from './diagnose';
import type { Failure } from './failures';
import { addressOf } from './providers';
import { type Expected, readAnswer, unreadable } from './read-answer';
import { type Usage, usageOf } from './tokens';

export const CUT_OFF = 'It was cut off at the model’s length limit.';

export interface Question<Value> extends Expected<Value> {
  system: string;
  prompt: string;
  /** PNG files. */
  images?: readonly Uint8Array[] | undefined;
  /** Asked for in place of `form` once an answer has been cut off. */
  shortForm?: z.ZodType | undefined;
}

export type Reply<Value> = { text: string; usage?: Usage | undefined } & ({ value: Value } | Failure);

interface Terms {
  apiKey: string;
  feature: AiFeature | 'test';
  format: AnswerFormat;
  abortSignal: AbortSignal;
}

interface Finish {
  finishReason: FinishReason;
  rawFinishReason: string | undefined;
}

/** Servers have many words for an ordinary end, `eos` and none among them, so only the bad ends are listed. */
export function endingOf({ finishReason, rawFinishReason = '' }: Finish): 'whole' | 'cut' | 'refused' | 'broken' {
  if (finishReason === 'content-filter') return 'refused';
  if (finishReason === 'length' || /length|max_tokens/i.test(rawFinishReason)) return 'cut';
  return finishReason === 'error' || /error|abort|insufficient/i.test(rawFinishReason) ? 'broken' : 'whole';
}

function badEnding(finish: Finish, text: string): Failure | null {
  const ending = endingOf(finish);
  if (ending === 'refused') return { failure: 'refused', message: text };
  if (ending === 'cut') return unreadable(CUT_OFF);
  if (ending === 'broken') return { failure: 'server_error', message: 'It broke off its answer.' };
  return text && finish.finishReason !== 'tool-calls' ? null : unreadable('It was empty.');
}

function responseFormatOf(format: AnswerFormat, schema: z.ZodType, compatible: boolean) {
  if (format !== 'json_schema') return { type: format === 'text' ? ('text' as const) : ('json' as const) };
  const form = jsonSchemaOf(schema);
  return { type: 'json' as const, schema: (compatible ? withBoundsInWords(form) : form) as object };
}

async function request<Value>(
  provider: HostedProvider,
  question: Question<Value>,
  { apiKey, feature, format, abortSignal }: Terms,
): Promise<Reply<Value>> {
  const { system, prompt, images = [], schema, form = schema } = question;
  const { generateText, Output } = await import('ai');
  const compatible = provider.kind === 'compatible';
  const pictures = images.map((data) => ({ type: 'file' as const, mediaType: 'image/png', data }));
  const exchange = {
    model: await modelOf(provider, apiKey, feature),
    instructions: compatible ? `${system}\n\n${formInWords(form)}` : system,
    messages: [{ role: 'user' as const, content: [{ type: 'text' as const, text: prompt }, ...pictures] }],
    abortSignal,
  };
  let text = '';
  let usage: Usage | undefined;
  try {
    const result = await generateText({
      ...exchange,
      output: {
        ...Output.text(),
        responseFormat: Promise.resolve(responseFormatOf(format, form, compatible)),
        parseCompleteOutput: async (answer) => readAnswer(answer.text, question),
      },
      providerOptions: STORE_NOTHING,
      maxRetries: 0,
    });
    const { reasoningText, providerMetadata } = result.finalStep;
    text = reasoningText ? `<think>${reasoningText}</think>\n${result.text}` : result.text;
    usage = usageOf(result.usage, exchange, text);
    const cut = compatible ? await checkPromptWasWhole(exchange, usage, providerMetadata) : null;
    return { text, usage, ...(cut ?? badEnding(result, result.text) ?? result.output) };
  } catch (error) {
    return { text, usage, ...(await failureOfError(addressOf(provider), error)) };
  }
}

/**
 * Asks one provider. Every way in which that can go wrong comes back as a `Failure`. A compatible server that refuses
 * the format is asked in the next plainer one; a test also tries that when the server does not say what it refused.
 */
export async function callModel<Value>(
  provider: HostedProvider,
  question: Question<Value>,
  terms: Terms,
): Promise<Reply<Value> & { format: AnswerFormat }> {
  const reply = await request(provider, question, terms);
  const plainer = provider.kind === 'compatible' && ANSWER_FORMATS[ANSWER_FORMATS.indexOf(terms.format) + 1];
  const refused =
    'failure' in reply && reply.failure === 'bad_request' && (reply.about === 'format' || terms.feature === 'test');
  if (refused && plainer) return callModel(provider, question, { ...terms, format: plainer });
  return { ...reply, format: terms.format };
}
