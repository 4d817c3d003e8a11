import type { LanguageModel, ModelMessage, ProviderMetadata, ToolSet } from 'ai';
import { ENLARGE_WINDOW } from './diagnose';
import type { Failure } from './failures';
import { estimateSent, type Sent, type Usage } from './tokens';

/** Contexts are set in multiples of this, and a server keeps a few tokens more or fewer. */
const WINDOW_STEP = 1024;
const WINDOW_SLACK = 8;
const SMALLEST_WINDOW = 2000;
const LEAST_PADDING = 32;

export interface Exchange extends Sent {
  model: LanguageModel;
  tools?: ToolSet;
  abortSignal: AbortSignal;
}

/** Ollama always may have. Another server is suspected by its count, since the check is a second call to pay for. */
function mayHaveCut(sent: Sent, { input, estimated }: Usage, metadata: ProviderMetadata | undefined): boolean {
  if (estimated) return false;
  if (metadata?.server?.fingerprint === 'fp_ollama') return true;
  if (input < SMALLEST_WINDOW) return false;
  return (input + WINDOW_SLACK) % WINDOW_STEP <= 2 * WINDOW_SLACK || input < estimateSent(sent) / 2;
}

function padded(messages: ModelMessage[], words: number): ModelMessage[] {
  const text = ' a'.repeat(words);
  const last = messages.at(-1);
  if (last?.role !== 'user') return [...messages, { role: 'user', content: text }];
  const content =
    typeof last.content === 'string' ? last.content + text : [...last.content, { type: 'text' as const, text }];
  return messages.with(-1, { role: 'user', content });
}

/**
 * A server that cuts a prompt to its context says nothing, and tokenizers differ too much to tell by one count. So the
 * prompt is sent again, longer by the length of the answer, for one token. If the count does not grow by as much, the
 * context could not hold both. The second call's tokens are added to `usage`.
 */
export async function checkPromptWasWhole(
  exchange: Exchange,
  usage: Usage,
  metadata: ProviderMetadata | undefined,
): Promise<Failure | null> {
  if (!mayHaveCut(exchange, usage, metadata)) return null;
  const { generateText } = await import('ai');
  const { input: read, output } = usage;
  const words = Math.max(output, LEAST_PADDING);
  const messages = padded(exchange.messages, words);
  const second = await generateText({ ...exchange, messages, maxOutputTokens: 1, maxRetries: 0 });
  const { inputTokens = 0, outputTokens = 0 } = second.usage;
  usage.input += inputTokens;
  usage.output += outputTokens;
  if (inputTokens >= read + words - WINDOW_SLACK) return null;
  return { failure: 'cut_prompt', message: `Its context ran out, with ${read} tokens read. ${ENLARGE_WINDOW}` };
}
