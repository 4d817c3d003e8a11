import type { Api } from 'grammy';
import type { MessageEntity } from 'grammy/types';
import { SECOND_MS } from '#shared/units';
import type { Secrets } from '../../../platform/secrets/secrets';
import { type Notice, oneLine, plain, QUOTE_LABEL } from '../notice';
import { checkReachable, Refusal, SEND_TIMEOUT_MS, SlowDown } from './courier';

export const BOT_TOKEN = { name: 'telegram', variables: ['COUNTERSIGN_TELEGRAM_TOKEN'] };

/** What a message of 4,096 characters has left beside its title. The app's own words come before an agent's. */
const MOST_CHARACTERS = 3800;
export const MOST_BODY_CHARACTERS = 3500;

/** A title can hold a name that an agent gave to an account or a session. */
const LINK_LIKE = /[@#$]|\.\p{L}|(^|\W)\//u;

/**
 * The text is sent with no parse mode, so none of it is markup. Telegram still finds links, commands and mentions
 * in plain text, though never inside code.
 */
export function telegramMessage({ title, body, quoted }: Notice) {
  const words = plain(body, MOST_BODY_CHARACTERS);
  const parts: [text: string, style?: 'bold' | 'code' | 'pre'][] = [
    [oneLine(title, 200), LINK_LIKE.test(title) ? 'code' : 'bold'],
    [words, 'code'],
  ];
  if (quoted) parts.push([QUOTE_LABEL], [plain(quoted, Math.min(2500, MOST_CHARACTERS - words.length)), 'pre']);
  let text = '';
  const entities: MessageEntity[] = [];
  for (const [part, type] of parts.filter(([part]) => part)) {
    if (text) text += '\n';
    if (type) entities.push({ type, offset: text.length, length: part.length });
    text += part;
  }
  return { text, entities, link_preview_options: { is_disabled: true } };
}

export type Bot = ReturnType<typeof createBot>;

export function createBot({ secrets, env }: { secrets: Secrets; env: NodeJS.ProcessEnv }) {
  // Never a stored setting: whoever answers at this address can press the buttons.
  const apiRoot = (env.COUNTERSIGN_TELEGRAM_API ?? 'https://api.telegram.org').replace(/\/$/, '');

  /** `options.token` tries a token before it is saved, and `waitsSeconds` is for a long poll. */
  return async <Method extends keyof Api['raw']>(
    method: Method,
    payload: Method extends 'getMe' ? object : Parameters<Api['raw'][Method]>[0],
    signal: AbortSignal,
    options: { token?: string | undefined; waitsSeconds?: number } = {},
  ): Promise<Awaited<ReturnType<Api['raw'][Method]>>> => {
    checkReachable(env, new URL(apiRoot).hostname);
    const token = options.token ?? (await secrets.get(BOT_TOKEN));
    if (!token) throw new Refusal('No bot token is saved.');
    const { Api, GrammyError } = await import('grammy');
    const deadline = AbortSignal.timeout(SEND_TIMEOUT_MS + (options.waitsSeconds ?? 0) * SECOND_MS);
    // The library makes its signals with a polyfill, which Node's fetch refuses.
    const send = (url: string, init: RequestInit) =>
      fetch(url, { ...init, signal: AbortSignal.any([signal, deadline]) });
    const { raw } = new Api(token, { apiRoot, fetch: send });
    try {
      return await Reflect.apply(raw[method], raw, method === 'getMe' ? [] : [payload]);
    } catch (error) {
      if (!(error instanceof GrammyError)) throw error;
      if (error.error_code === 429) throw new SlowDown((error.parameters.retry_after ?? 30) * SECOND_MS);
      if (error.error_code === 409)
        throw new Refusal(`Another program is using this bot. Make one for Countersign alone. ${error.description}`);
      throw error.error_code < 500 ? new Refusal(`Telegram answered: ${error.description}`) : error;
    }
  };
}
