import { messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Failure } from './failures';

interface Refusal {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** Google and xAI say this with status 400. */
const WRONG_KEY = /API_KEY_INVALID|API key (not valid|expired)|Incorrect API key/i;
const TOO_LONG = /exceeds? the (available )?context|exceed_context_size|context[_ ]length|prompt is too long/i;
const ABOUT_IMAGES = /image[_ ](url|input)|multimodal|support (vision|images)/i;
const ABOUT_FORMAT = /response_format|json_schema|json_object|format\.schema|structured output|grammar|json mode/i;

export const ENLARGE_WINDOW =
  'Give the model a larger context (OLLAMA_CONTEXT_LENGTH in Ollama, -c in llama.cpp), or give it less to read.';

export function wrongAddress(address: string, what: string): Failure {
  const guess = `${address.replace(/(\/v1)?\/(chat\/completions|models)$/, '')}/v1`;
  const advice = /\/v\d\w*$/.test(address) ? 'Check the address.' : `Most addresses end in /v1: try ${guess}.`;
  return { failure: 'bad_address', message: `${address} ${what}. ${advice}` };
}

/** Gemini has its wait in the body. */
function waitMsOf({ headers, body }: Refusal): number | undefined {
  const seconds = Number(headers['retry-after'] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]);
  return seconds >= 0 ? Math.ceil(seconds * SECOND_MS) : undefined;
}

/** Why a server's response was not what was asked for. `message` is how its client put it. */
export function failureOfResponse(address: string, refusal: Refusal, message: string): Failure {
  const { status, headers, body } = refusal;
  const retryAfterMs = waitMsOf(refusal);
  if (status === 429) return { failure: 'rate_limited', message, retryAfterMs };
  if (status === 408) return { failure: 'timeout', message };
  if (status < 500 && status !== 401 && headers['content-type']?.includes('html')) {
    return wrongAddress(address, 'answers with a web page');
  }
  if (status === 401 || status === 403 || WRONG_KEY.test(body)) return { failure: 'bad_key', message };
  if (status < 400) {
    // A gateway that has already sent its status puts a later fault in the body.
    if (/"error":\s*\{/.test(body)) return { failure: 'server_error', message: body.trim() };
    if (/"(choices|candidates|content|output)"/.test(body)) return { failure: 'malformed', message };
    return wrongAddress(address, 'answers, but not as a model’s API');
  }
  if (TOO_LONG.test(body)) return { failure: 'cut_prompt', message: `${ENLARGE_WINDOW} It said: ${message}` };
  if (ABOUT_IMAGES.test(body)) {
    return { failure: 'bad_request', about: 'images', message: `Its model cannot read charts. It said: ${message}` };
  }
  if (ABOUT_FORMAT.test(body)) return { failure: 'bad_request', about: 'format', message };
  if (status >= 500) return { failure: 'server_error', message, retryAfterMs };
  if (status === 405 || (status === 404 && !/model/i.test(body))) return wrongAddress(address, 'has no such API');
  return { failure: 'bad_request', message };
}

const causesOf = (error: unknown, depth = 5): NodeJS.ErrnoException[] =>
  error instanceof Error && depth > 0 ? [error, ...causesOf(error.cause, depth - 1)] : [];

/** Why no response came. Node's own words here are OpenSSL's and the resolver's. */
export function failureOfConnection(address: string, error: unknown): Failure {
  const signs = causesOf(error).map(({ code, message }) => `${code} ${message}`);
  const shows = (sign: RegExp) => signs.some((each) => sign.test(each));
  const wrong = (what: string): Failure => ({ failure: 'bad_address', message: `${address} ${what}` });
  if (shows(/CERT|UNABLE_TO_VERIFY/)) return wrong('has a certificate that this PC does not trust.');
  if (shows(/ERR_SSL|EPROTO/))
    return wrong('makes no secure connection. A server on this PC usually starts with http://.');
  if (shows(/unexpected redirect/)) return wrong('leads to another address, and redirects are not followed.');
  if (shows(/bad port/)) return wrong('has a port that web requests may not use.');
  if (shows(/ENOTFOUND|EAI_AGAIN/)) return { failure: 'unreachable', message: `The host of ${address} was not found.` };
  if (shows(/UND_ERR_(HEADERS|BODY)_TIMEOUT/))
    return { failure: 'timeout', message: 'It was silent for five minutes.' };
  if (shows(/ECONNRESET|UND_ERR_SOCKET/)) return { failure: 'unreachable', message: `${address} hung up.` };
  return { failure: 'unreachable', message: `Nothing answers at ${address}.` };
}

/** For whatever the AI SDK throws. */
export async function failureOfError(address: string, error: unknown): Promise<Failure> {
  const { APICallError } = await import('ai');
  if (!APICallError.isInstance(error)) {
    return error instanceof TypeError
      ? failureOfConnection(address, error)
      : { failure: 'malformed', message: messageOf(error) };
  }
  const { statusCode: status, responseHeaders: headers = {}, responseBody: body, message } = error;
  if (status === undefined || (status < 400 && body === undefined)) return failureOfConnection(address, error);
  return failureOfResponse(address, { status, headers, body: body ?? '' }, message);
}
