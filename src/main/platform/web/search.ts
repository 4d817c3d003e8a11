import { z } from 'zod';
import { webAddress } from '#shared/catalogue/web';
import { AppError } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import { type Clock, sleep } from '../runtime/clock';
import { causeOf, failureOf, type Reply } from './search-failures';
import { SERVICES, type Service } from './search-services';

const TIMEOUT_MS = 20 * SECOND_MS;
/** Brave's smallest plan takes one search a second, and a sentiment package starts four at once. */
const BURST_RETRIES = 4;

const text = z.string().nullish();
const hit = z.object({ url: webAddress, title: text, description: text, content: text });

interface Search {
  service: Service;
  address: string;
  key: string;
  query: string;
  count: number;
}

async function ask({ service, address, key, query, count }: Search, signal: AbortSignal): Promise<Reply> {
  const [path, init] = SERVICES[service].request(query, count, key);
  const response = await fetch(address.replace(/\/+$/, '') + path, {
    ...init,
    // A redirect would take the key along.
    redirect: 'manual',
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch(() => null);
  if (!response) throw new AppError('unavailable', `The search service at ${address} does not answer.`);
  return { status: response.status, body: await response.json().catch(() => null) };
}

/** A hit that leads to no web page, such as one of SearXNG's with a null `url`, is left out. */
async function resultsOf(hits: unknown[], { service, count }: Search) {
  const html = SERVICES[service].writesHtml ? await import('linkedom') : null;
  const plain = (words: string) =>
    html?.parseHTML(`<html><body>${words}</body></html>`).document.body.textContent ?? words;
  return hits
    .flatMap((found) => hit.safeParse(found).data ?? [])
    .slice(0, count)
    .map(({ title, url, description, content }) => ({
      title: plain(title ?? '').slice(0, 200),
      url,
      snippet: plain(description ?? content ?? '').slice(0, 500),
    }));
}

export const createSearch =
  ({ clock, redact }: { clock: Clock; redact(text: string): string }) =>
  async (search: Search, signal: AbortSignal) => {
    const { name, maxWords = Infinity, answer } = SERVICES[search.service];
    const words = search.query.split(/\s+/).length;
    if (words > maxWords)
      throw new AppError('invalid_input', `${name} takes at most ${maxWords} words, and the query has ${words}.`);

    let reply = await ask(search, signal);
    for (let retry = 0; retry < BURST_RETRIES && causeOf(search.service, reply) === 'burst'; retry++) {
      await sleep(clock, SECOND_MS, signal);
      reply = await ask(search, signal);
    }
    const found = reply.status === 200 ? answer.safeParse(reply.body).data : undefined;
    if (!found) throw failureOf(search, reply, redact);

    const results = await resultsOf(found.hits, search);
    if (found.silent.length === 0) return { results, notes: [] };
    const silent = `These engines of ${name} did not answer: ${found.silent.join(', ').slice(0, 500)}.`;
    if (results.length > 0) return { results, notes: [`${silent} The results may be incomplete.`] };
    throw new AppError('unavailable', `${silent} Nothing was found, which does not mean that there is no news.`);
  };
