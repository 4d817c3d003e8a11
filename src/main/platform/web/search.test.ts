import { expect, test } from 'vitest';
import { until } from '../../../../tests/support/alerts';
import { startRig } from '../../../../tests/support/rig';
import {
  braveError,
  PAGE,
  type Reply,
  SEARCH_KEY,
  type SearchService,
  searxngAnswer,
  startSearchService,
  tavilyError,
} from '../../../../tests/support/search-servers';

async function startWith(service: SearchService, key: { api_key?: string } = { api_key: SEARCH_KEY }) {
  const [rig, server] = await Promise.all([startRig(), startSearchService(service)]);
  await rig.trader('set_search_settings', { service, address: server.origin, ...key });
  return { ...rig, server, search: (query = 'a & b') => rig.agent('web_search', { query }) };
}

const BLOCKED = [
  ['duckduckgo', 'CAPTCHA'],
  ['google', 'Suspended: access denied'],
];

test('there is no search until a service is chosen', async () => {
  const { agent } = await startRig();
  await expect(agent('web_search', { query: 'a' })).rejects.toThrow(/No search service/);
});

test.each(['brave', 'tavily', 'searxng'] as const)('%s gives its pages as plain text', async (service) => {
  const { search, trader, server } = await startWith(service);
  expect(await search()).toEqual({
    untrusted: true,
    results: [{ ...PAGE, snippet: "It's on hold: a & b" }],
    notes: [],
  });
  expect(await trader('get_search_settings', {})).toEqual({ service, address: server.origin, has_key: true });
});

test('SearXNG’s blocked engines are named, and never pass for no news', async () => {
  const { search, server } = await startWith('searxng');
  const named = 'did not answer: duckduckgo (CAPTCHA), google (Suspended: access denied).';
  server.override = () => searxngAnswer([], BLOCKED);
  await expect(search()).rejects.toMatchObject({ code: 'unavailable', message: expect.stringContaining(named) });
  server.override = () => searxngAnswer([{ url: PAGE.url, title: null }], BLOCKED);
  expect(await search()).toMatchObject({ results: [{ url: PAGE.url }], notes: [expect.stringContaining(named)] });
  server.override = () => searxngAnswer([]);
  expect(await search()).toMatchObject({ results: [], notes: [] });
});

test('Brave is sent 50 words and no more, and an answer with no pages is no error', async () => {
  const { search, server } = await startWith('brave');
  const words = (count: number) => Array(count).fill('ecb').join(' ');
  await expect(search(words(51))).rejects.toThrow('Brave Search takes at most 50 words, and the query has 51.');
  expect(server.visits).toEqual([]);
  expect((await search(words(50))).results).toHaveLength(1);
  server.override = () => [200, { type: 'search', query: { original: 'a' } }];
  expect((await search()).results).toEqual([]);
});

test('four searches at once all get through a Brave plan of one a second', async () => {
  const { search, server, clock } = await startWith('brave');
  const served = new Set<number>();
  server.override = () => {
    if (served.has(clock.now())) return braveError(429, 'RATE_LIMITED', 'Request rate limit exceeded for plan');
    served.add(clock.now());
  };
  const searches = Promise.all([...'abcd'].map((query) => search(query)));
  for (const asked of [4, 7, 9]) {
    await until(() => server.visits.length === asked && clock.waiting(1000) === 4 - served.size);
    await clock.advance(1000);
  }
  expect((await searches).map(({ results }) => results.length)).toEqual([1, 1, 1, 1]);
});

test.each<[SearchService, Reply, string, RegExp]>([
  ['tavily', tavilyError(432, 'This request exceeds your plan’s set usage limit.'), 'conflict', /limit of the.* plan/],
  ['tavily', tavilyError(433, 'This request exceeds the pay-as-you-go limit.'), 'conflict', /limit of the.* plan/],
  ['tavily', tavilyError(429, 'Excessive requests.'), 'rate_limited', /Try again in a minute/],
  ['tavily', tavilyError(400, `Query is too short, ${SEARCH_KEY}.`), 'invalid_input', /too short, \[secret\]/],
  ['tavily', tavilyError(500, 'Internal Server Error'), 'unavailable', /fault of its own \(500\)/],
  ['brave', braveError(429, 'QUOTA_LIMITED', 'Request quota limit exceeded.'), 'conflict', /limit of the.* plan/],
  ['brave', [502, '<h1>Bad gateway</h1>'], 'unavailable', /fault of its own \(502\)/],
  ['brave', [200, { status: 'ok' }], 'conflict', /check the address/],
  ['searxng', [403, '<h1>Forbidden</h1>'], 'conflict', /add json to search.formats/],
  ['searxng', [429, 'Too Many Requests'], 'conflict', /bot limiter/],
  ['searxng', [503, '<h1>Down</h1>'], 'unavailable', /fault of its own \(503\)/],
  ['searxng', [200, '<h1>Sign in</h1>'], 'conflict', /check the address/],
  ['searxng', [308, '', { location: '/elsewhere' }], 'conflict', /redirects elsewhere/],
])('%s answering %j is told by its cause, which is not the key', async (service, reply, code, cause) => {
  const { search, server } = await startWith(service);
  server.override = () => reply;
  const error = await search().catch((error) => error);
  expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
  expect(error.message).not.toMatch(/\bkey\b/);
  expect(server.visits).toHaveLength(1);
});

test.each(['brave', 'tavily'] as const)('%s tells a wrong key from a missing one', async (service) => {
  await expect((await startWith(service, { api_key: 'wrong' })).search()).rejects.toThrow(/refused its key/);
  await expect((await startWith(service, {})).search()).rejects.toThrow(/needs a key/);
});
