import type { LanguageModel } from 'ai';
import { z } from 'zod';
import type { Output } from '../../shared/catalogue';
import type { HostedKind } from '../../shared/catalogue/providers';

/** A redirect would carry the key to a host that the trader did not name. */
export const fetchInPlace: typeof fetch = (url, init) => fetch(url, { ...init, redirect: 'error' });

type Models = Output<'list_provider_models'>['models'];

interface Client {
  /** Each SDK is loaded when it is first used, so that the app starts without them. */
  model(id: string, options: { baseURL: string; apiKey: string; fetch: typeof fetch }): Promise<LanguageModel>;
  listPath: string;
  listHeaders(key: string): Record<string, string>;
  listing: z.ZodType<Models>;
}

const perMillion = (perToken: unknown) =>
  Number(perToken ?? -1) >= 0 ? Number((Number(perToken) * 1e6).toPrecision(6)) : null;

/** Of these services only OpenRouter lists prices, in dollars a token. */
const openAiListing = z
  .object({ data: z.array(z.object({ id: z.string(), pricing: z.record(z.string(), z.unknown()).nullish() })) })
  .transform(({ data }) =>
    data.map(({ id, pricing }) => ({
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
    async model(id, options) {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({
        ...options,
        name: 'compatible',
        supportsStructuredOutputs: true,
        includeUsage: true,
      })(id);
    },
  },
};
