import type { LanguageModelMiddleware } from 'ai';
import type { AiFeature } from '#shared/catalogue/providers';
import type { Provider } from './providers';
import type { Usage } from './tokens';

/** Claude caches only what a request marks. The other services cache by themselves. */
export interface Caching {
  control: { type: 'ephemeral'; ttl?: '1h' };
  /** A conversation is sent again at each step. A question repeats only its system text. */
  wholeConversation: boolean;
}

/** Anthropic's prices, as multiples of the input price. */
const RATES = { read: 0.1, written: 1.25, writtenForAnHour: 2 };

export function cachingFor({ kind, model }: Provider, feature: AiFeature | 'test'): Caching | null {
  if (kind !== 'anthropic' && !(kind === 'compatible' && model.startsWith('anthropic/'))) return null;
  // A session sleeps for longer than the usual five minutes of the cache.
  const control = { type: 'ephemeral', ...(feature === 'sessions' && { ttl: '1h' as const }) } as const;
  return { control, wholeConversation: feature === 'copilot' };
}

/** The number of plain input tokens that would cost the same. */
export function billedInput({ input, cacheRead, cacheWritten }: Usage, caching: Caching | null): number {
  if (!caching) return input;
  const writing = caching.control.ttl ? RATES.writtenForAnHour : RATES.written;
  return input - cacheRead - cacheWritten + cacheRead * RATES.read + cacheWritten * writing;
}

const marking = <Message extends { role: string }>(
  messages: Message[],
  { wholeConversation }: Caching,
  mark: (message: Message) => Message,
) =>
  messages.map((message, index) =>
    message.role === 'system' || (wholeConversation && index === messages.length - 1) ? mark(message) : message,
  );

export const cacheAtAnthropic = (caching: Caching): LanguageModelMiddleware => ({
  transformParams: async ({ params }) => ({
    ...params,
    prompt: marking(params.prompt, caching, (message) => ({
      ...message,
      providerOptions: { anthropic: { cacheControl: caching.control } },
    })),
  }),
});

type ChatMessage = { role: string; content: string | object[] };

/** OpenRouter takes the mark on a part of a message, which the SDK cannot write for a system text. */
export const cacheAtGateway = (caching: Caching) => (body: Record<string, unknown>) => ({
  ...body,
  messages: marking(body.messages as ChatMessage[], caching, ({ content, ...message }) => {
    const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    return { ...message, content: parts.with(-1, { ...parts.at(-1), cache_control: caching.control }) };
  }),
});
