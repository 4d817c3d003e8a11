import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { charsetOf, decodeText } from '#shared/decode';
import { AppError, messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';

const MAX_BYTES = 3 * 1024 * 1024;
const TIMEOUT_MS = 20 * SECOND_MS;
const READABLE = /^(text\/|application\/(json|xml|xhtml\+xml|rss\+xml|atom\+xml))/;

const notPublic = (host: string) => new AppError('forbidden', `${host} is not a public address, so it is not fetched.`);

/** Downloads text from an address that `mayReach` allows. Each redirect is a new connection, and is checked as one. */
export async function download(url: string, mayReach: (address: string) => boolean, signal: AbortSignal) {
  const { default: got } = await import('got');

  // The socket connects to what this returns, so a name cannot resolve differently between the check and the use.
  const dnsLookup: LookupFunction = (host, options, done) =>
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      if (!found.every(({ address }) => mayReach(address))) return done(notPublic(host), []);
      return options.all ? done(null, found) : done(null, found[0]?.address ?? '', found[0]?.family);
    });

  /** An address in figures is never looked up. */
  function checkTarget({ url: target }: { url?: string | URL | undefined }): void {
    const { hostname, protocol } = new URL(target ?? '');
    const host = hostname.replace(/^\[|\]$/g, '');
    if (protocol !== 'http:' && protocol !== 'https:')
      throw new AppError('forbidden', 'Only http and https are fetched.');
    if (isIP(host) && !mayReach(host)) throw notPublic(host);
  }

  try {
    const stream = got.stream(url, {
      dnsLookup,
      signal,
      agent: { http: false, https: false },
      maxRedirects: 5,
      timeout: { request: TIMEOUT_MS },
      headers: { 'user-agent': 'Countersign', accept: 'text/html, text/*;q=0.8' },
      hooks: { beforeRequest: [checkTarget], beforeRedirect: [checkTarget] },
    });
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of stream) {
      const type = stream.response?.headers['content-type'] ?? '';
      if (!READABLE.test(type))
        throw new AppError(
          'bad_file',
          `The address gives ${type.slice(0, 60) || 'no content type'}, which is not text.`,
        );
      bytes += chunk.length;
      if (bytes > MAX_BYTES) throw new AppError('too_large', 'The page is over the limit of 3 MB.');
      chunks.push(chunk);
    }
    const type = stream.response?.headers['content-type'] ?? '';
    const isHtml = /html/.test(type);
    const body = decodeText(Buffer.concat(chunks), { charset: charsetOf(type), isHtml });
    return { url: stream.response?.url ?? url, isHtml, body };
  } catch (error) {
    const ours = [error, (error as Error).cause].find((cause) => cause instanceof AppError);
    throw ours ?? new AppError('unavailable', `The page could not be fetched: ${messageOf(error)}`);
  }
}
