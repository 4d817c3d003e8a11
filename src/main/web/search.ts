import { z } from 'zod';
import type { SearchSettings } from '../../shared/catalogue/web';
import { AppError } from '../../shared/errors';
import { SECOND_MS } from '../../shared/units';

export type Service = NonNullable<SearchSettings['service']>;

interface Api {
  address: string | null;
  variable: string | null;
  request(query: string, count: number, key: string): [path: string, init: RequestInit];
}

export const SERVICES: Record<Service, Api> = {
  brave: {
    address: 'https://api.search.brave.com',
    variable: 'BRAVE_API_KEY',
    request: (q, count, key) => [
      `/res/v1/web/search?${new URLSearchParams({ q, count: String(count) })}`,
      { headers: { accept: 'application/json', 'x-subscription-token': key } },
    ],
  },
  tavily: {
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
  },
  searxng: {
    address: null,
    variable: null,
    request: (q) => [`/search?${new URLSearchParams({ q, format: 'json' })}`, {}],
  },
};

const hits = z.array(
  z.object({ title: z.string(), url: z.string(), description: z.string().nullish(), content: z.string().nullish() }),
);
const answer = z.object({ results: hits.optional(), web: z.object({ results: hits }).optional() });

export async function search(service: Service, address: string, key: string, query: string, count: number) {
  const [path, init] = SERVICES[service].request(query, count, key);
  const response = await fetch(address.replace(/\/+$/, '') + path, {
    ...init,
    redirect: 'error',
    signal: AbortSignal.timeout(20 * SECOND_MS),
  }).catch(() => null);
  if (!response) throw new AppError('unavailable', `The search service at ${address} does not answer.`);
  if (response.status === 429) throw new AppError('rate_limited', 'The search service is limiting requests.');
  const found = answer.safeParse(response.ok && (await response.json().catch(() => null))).data;
  if (!found) {
    const check = service === 'searxng' ? 'that it has the json format switched on' : 'its key';
    throw new AppError(
      'conflict',
      `The search service answered ${response.status} with no results. The trader should check ${check}.`,
    );
  }
  return (found.web?.results ?? found.results ?? []).slice(0, count).map(({ title, url, description, content }) => ({
    title: title.slice(0, 200),
    url: url.slice(0, 2000),
    snippet: (description ?? content ?? '').replace(/<\/?strong>/g, '').slice(0, 500),
  }));
}
