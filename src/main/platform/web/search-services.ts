import { z } from 'zod';
import type { SearchSettings } from '#shared/catalogue/web';

export type Service = NonNullable<SearchSettings['service']>;

/** Why a service refused, where its status alone would mislead. */
export type Cause = 'key' | 'plan' | 'burst' | 'limiter' | 'format';

interface Answer {
  hits: unknown[];
  /** The engines that gave nothing, each with its reason. */
  silent: string[];
}

interface Api {
  name: string;
  address: string | null;
  variable: string | null;
  maxWords?: number;
  /** Its titles and snippets hold tags and entities. */
  writesHtml?: boolean;
  request(query: string, count: number, key: string): [path: string, init: RequestInit];
  answer: z.ZodType<Answer>;
  causeOf(status: number, code: string): Cause | undefined;
}

const hits = z.array(z.unknown());

export const SERVICES: Record<Service, Api> = {
  brave: {
    name: 'Brave Search',
    address: 'https://api.search.brave.com',
    variable: 'BRAVE_API_KEY',
    maxWords: 50,
    writesHtml: true,
    request: (q, count, key) => [
      `/res/v1/web/search?${new URLSearchParams({ q, count: String(count) })}`,
      { headers: { accept: 'application/json', 'x-subscription-token': key } },
    ],
    answer: z.union([
      z.object({ web: z.object({ results: hits }) }).transform(({ web }) => ({ hits: web.results, silent: [] })),
      // A search that finds no page has no `web` at all.
      z.object({ type: z.literal('search') }).transform(() => ({ hits: [], silent: [] })),
    ]),
    causeOf(status, code) {
      if (status === 402 || code === 'QUOTA_LIMITED') return 'plan';
      if (status === 429) return 'burst';
      return status === 401 || code === 'SUBSCRIPTION_TOKEN_INVALID' ? 'key' : undefined;
    },
  },
  tavily: {
    name: 'Tavily',
    address: 'https://api.tavily.com',
    variable: 'TAVILY_API_KEY',
    request: (query, max_results, key) => [
      '/search',
      {
        method: 'POST',
        headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
        body: JSON.stringify({ query, max_results }),
      },
    ],
    answer: z.object({ results: hits }).transform(({ results }) => ({ hits: results, silent: [] })),
    causeOf: (status) => (({ 401: 'key', 432: 'plan', 433: 'plan' }) as const)[status],
  },
  searxng: {
    name: 'SearXNG',
    address: null,
    variable: null,
    request: (q) => [`/search?${new URLSearchParams({ q, format: 'json' })}`, {}],
    answer: z
      .object({ results: hits, unresponsive_engines: z.array(z.array(z.string().nullable())).default([]) })
      .transform(({ results, unresponsive_engines }) => ({
        hits: results,
        silent: unresponsive_engines.map(([engine, why]) => `${engine} (${why})`),
      })),
    causeOf: (status) => (({ 403: 'format', 429: 'limiter' }) as const)[status],
  },
};
