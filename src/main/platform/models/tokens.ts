import type { LanguageModelUsage, ModelMessage } from 'ai';

/** Providers count a chart of our size at about this much. */
export const TOKENS_PER_IMAGE = 1200;

/**
 * Prices cost far more than prose's four characters a token: the usual tokenizers cut digits into threes, and
 * give each mark between them a token. This counts in the same way.
 */
export const estimateTokens = (text: string): number =>
  text.match(/\d{1,3}|_?\p{L}{1,10}|[^\s\d\p{L}]{1,3}/gu)?.length ?? 0;

export interface Usage {
  /** The whole prompt, with what the cache gave and took. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWritten: number;
  /** The server gave no count. */
  estimated: boolean;
}

export interface Sent {
  instructions: string;
  messages: ModelMessage[];
  tools?: object;
}

export function estimateSent({ instructions, messages, tools }: Sent): number {
  const parts = messages.flatMap<string | { type: string; text?: string }>(({ content }) => content);
  return [instructions, ...(tools ? [JSON.stringify(tools)] : []), ...parts]
    .map((part) => {
      if (typeof part === 'string') return estimateTokens(part);
      return part.type === 'file' ? TOKENS_PER_IMAGE : estimateTokens(part.text ?? JSON.stringify(part));
    })
    .reduce((sum, tokens) => sum + tokens);
}

/** A count that is absent or 0 is estimated, or no budget would ever stop the provider. */
export function usageOf(reported: LanguageModelUsage | undefined, sent: Sent, written: string): Usage {
  const { inputTokens, outputTokens, inputTokenDetails: cache } = reported ?? {};
  return {
    input: inputTokens || estimateSent(sent),
    output: outputTokens || estimateTokens(written),
    cacheRead: cache?.cacheReadTokens ?? 0,
    cacheWritten: cache?.cacheWriteTokens ?? 0,
    estimated: !inputTokens || (!outputTokens && written.trim() !== ''),
  };
}
