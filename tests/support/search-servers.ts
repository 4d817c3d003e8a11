import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { startSite } from './site';

/** A body that is a string is sent as a web page. */
export type Reply = [status: number, body: object | string, headers?: Record<string, string>];

export const SEARCH_KEY = 'search-test-key';
export const PAGE = { title: 'Rates & bonds', url: 'https://example.org/rates' };

export const braveError = (status: number, code: string, detail: string): Reply => [
  status,
  { type: 'ErrorResponse', error: { id: 'e1', status, code, detail, meta: {} }, time: 1 },
];

export const tavilyError = (status: number, error: string): Reply => [status, { detail: { error } }];

export const searxngAnswer = (results: object[], unresponsive_engines: string[][] = []): Reply => [
  200,
  { query: 'q', number_of_results: 0, results, answers: [], infoboxes: [], suggestions: [], unresponsive_engines },
];

type Service = (url: URL, request: IncomingMessage) => Reply | Promise<Reply>;

const NOT_FOUND: Reply = [404, '<h1>Page not found</h1>'];

const SERVICES = {
  brave({ pathname, searchParams }, { headers }) {
    const query = searchParams.get('q') ?? '';
    if (pathname !== '/res/v1/web/search') return NOT_FOUND;
    if (!headers['x-subscription-token'] || query.length > 400 || query.split(' ').length > 50)
      return braveError(422, 'VALIDATION', 'Unable to validate request parameter(s)');
    if (headers['x-subscription-token'] !== SEARCH_KEY)
      return braveError(422, 'SUBSCRIPTION_TOKEN_INVALID', 'The provided subscription token is invalid.');
    const description = `It&#x27;s on <strong>hold</strong>: ${query.replaceAll('&', '&amp;')}`;
    return [200, { type: 'search', web: { results: [{ ...PAGE, title: 'Rates &amp; bonds', description }] } }];
  },
  async tavily({ pathname }, request) {
    if (pathname !== '/search' || request.method !== 'POST') return NOT_FOUND;
    if (request.headers.authorization !== `Bearer ${SEARCH_KEY}`)
      return tavilyError(401, 'Unauthorized: missing or invalid API key.');
    const { query } = (await json(request)) as { query: string };
    return [200, { query, answer: null, results: [{ ...PAGE, content: `It's on hold: ${query}`, raw_content: null }] }];
  },
  searxng({ pathname, searchParams }) {
    if (pathname !== '/search') return NOT_FOUND;
    if (searchParams.get('format') !== 'json') return [200, '<h1>Results</h1>'];
    return searxngAnswer([
      { url: null, title: '', content: '', engine: 'currency', parsed_url: null },
      { ...PAGE, content: `It's on hold: ${searchParams.get('q')}`, engine: 'bing', publishedDate: null },
    ]);
  },
} satisfies Record<string, Service>;

export type SearchService = keyof typeof SERVICES;

/** A search service's API, until the test ends. `override` may answer in its place. */
export async function startSearchService(service: SearchService) {
  const control = { override: (): Reply | undefined => undefined };
  const site = await startSite(async (request, response) => {
    const url = new URL(request.url ?? '', 'http://localhost');
    const [status, body, headers] = control.override() ?? (await SERVICES[service](url, request));
    const isPage = typeof body === 'string';
    response.writeHead(status, { 'content-type': isPage ? 'text/html' : 'application/json', ...headers });
    response.end(isPage ? body : JSON.stringify(body));
  });
  onTestFinished(site.close);
  return Object.assign(control, site);
}
