import type { LanguageModel } from 'ai';
import { z } from 'zod';
import type { Output } from '#shared/catalogue';
import type { AiFeature, HostedKind } from '#shared/catalogue/providers';
import { toFigures } from '#shared/format';
import { type Caching, cacheAtAnthropic, cacheAtGateway, cachingFor } from './caching';
import { addressOf, type Provider } from './providers';

export type HostedProvider = Provider & { kind: HostedKind };

export const STORE_NOTHING = { openai: { store: false }, xai: { store: false } };

/** A redirect would carry the key to a host that the trader did not name. */
export const fetchInPlace: typeof fetch = (url, init) => fetch(url, { ...init, redirect: 'error' });

type Models = Output<'list_provider_models'>['models'];

interface Client {
  /** Each SDK is loaded when it is first used, so that the app starts without them. */
  model(
    id: string,
    options: { baseURL: string; apiKey: string; fetch: typeof fetch },
    caching: Caching | null,
  ): Promise<Exclude<LanguageModel, string>>;
  listPath: string;
  listHeaders(key: string): Record<string, string>;
  listing: z.ZodType<Models>;
}

const perMillion = (perToken: unknown) => (Number(perToken ?? -1) >= 0 ? toFigures(Number(perToken) * 1e6, 6) : null);

/** Of these services only OpenRouter lists prices, in dollars a token. An Ollama with no models lists null. */
const openAiListing = z
  .object({
    data: z.array(z.object({ id: z.string(), pricing: z.record(z.string(), z.unknown()).nullish() })).nullable(),
  })
  .transform(({ data }) =>
    (data ?? []).map(({ id, pricing }) => ({
      id,
      input_usd_per_million: perMillion(pricing?.prompt),
      output_usd_per_million: perMillion(pricing?.completion),
    })),
  );

const googleListing = z
  .object({
    models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) })),
  })
  .transform(({ models }) =>
    models
      .filter((model) => model.supportedGenerationMethods.includes('generateContent'))
      .map(({ name }) => ({
        id: name.replace(/^models\//, ''),
        input_usd_per_million: null,
        output_usd_per_million: null,
      })),
  );

const listsLikeOpenAi = {
  listPath: '/models',
  listHeaders: (key: string): Record<string, string> => (key ? { Authorization: `Bearer ${key}` } : {}),
  listing: openAiListing,
};

const fingerprintOf = (body: unknown) => ({
  server: { fingerprint: (body as { system_fingerprint?: string } | undefined)?.system_fingerprint ?? null },
});

/** Ollama names itself in each answer. */
const metadataExtractor = {
  extractMetadata: async ({ parsedBody }: { parsedBody: unknown }) => fingerprintOf(parsedBody),
  createStreamExtractor() {
    let first: unknown;
    return {
      processChunk(chunk: unknown) {
        first ??= chunk;
      },
      buildMetadata: () => fingerprintOf(first),
    };
  },
};

export const CLIENTS: Record<HostedKind, Client> = {
  anthropic: {
    model: async (id, options) => (await import('@ai-sdk/anthropic')).createAnthropic(options)(id),
    listPath: '/models?limit=1000',
    listHeaders: (key) => ({ 'x-api-key': key, 'anthropic-version': '2023-06-01' }),
    listing: openAiListing,
  },
  openai: {
    ...listsLikeOpenAi,
    model: async (id, options) => (await import('@ai-sdk/openai')).createOpenAI(options)(id),
  },
  google: {
    model: async (id, options) => (await import('@ai-sdk/google')).createGoogle(options)(id),
    listPath: '/models?pageSize=1000',
    listHeaders: (key) => ({ 'x-goog-api-key': key }),
    listing: googleListing,
  },
  xai: {
    ...listsLikeOpenAi,
    model: async (id, options) => (await import('@ai-sdk/xai')).createXai(options)(id),
  },
  compatible: {
    ...listsLikeOpenAi,
    async model(id, options, caching) {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({
        ...options,
        name: 'compatible',
        supportsStructuredOutputs: true,
        includeUsage: true,
        metadataExtractor,
        ...(caching && { transformRequestBody: cacheAtGateway(caching) }),
      })(id);
    },
  },
};

/** A provider's model, with its thinking kept apart from its text, and its prompts cached. */
export async function modelOf(provider: HostedProvider, apiKey: string, feature: AiFeature | 'test') {
  const { extractReasoningMiddleware, wrapLanguageModel } = await import('ai');
  // The SDK would print its warnings on the command's own output.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const options = { baseURL: addressOf(provider), apiKey, fetch: fetchInPlace };
  const caching = cachingFor(provider, feature);
  return wrapLanguageModel({
    model: await CLIENTS[provider.kind].model(provider.model, options, caching),
    middleware: [
      extractReasoningMiddleware({ tagName: 'think' }),
      ...(caching && provider.kind === 'anthropic' ? [cacheAtAnthropic(caching)] : []),
    ],
  });
}
