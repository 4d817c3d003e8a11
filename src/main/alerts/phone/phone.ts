import type { CallbackQuery, Update } from 'grammy/types';
import type { RequestView } from '../../../shared/catalogue/execution';
import { AppError, messageOf } from '../../../shared/errors';
import { toIso } from '../../../shared/units';
import type { Uses } from '../../events/foundation';
import type { Secrets } from '../../secrets/secrets';
import type { RequestStore } from '../../trading/requests/store';
import { type Courier, Refusal } from '../services/courier';
import { BOT_TOKEN, createBot, telegramMessage } from '../services/telegram';
import type { Cards, Decision } from './cards';
import { createListener } from './listener';
import type { Pairing } from './pairing';

interface Needs extends Uses<'changes' | 'clock' | 'log'> {
  env: NodeJS.ProcessEnv;
  secrets: Secrets;
  requests: RequestStore;
  pairing: Pairing;
  cards: Cards;
  /** The one thing that a phone can do. */
  decide(requestId: string, decision: Decision): Promise<RequestView>;
}

/** Telegram, for one paired user: alerts out, and decisions on cards in. */
export function createPhone(needs: Needs) {
  const { changes, log, secrets, requests, pairing, cards, decide } = needs;
  const bot = createBot(needs);
  const closing = new AbortController();
  const withButtons = new Map<string, { chat_id: number; message_id: number }>();

  async function onPress({ id, from, data }: CallbackQuery): Promise<void> {
    const paired = pairing.current();
    if (!paired?.approvals || from.id !== paired.userId) return;
    const press = cards.read(paired, data);
    let text = 'This card no longer waits for you. Nothing was done.';
    if (press && requests.get(press.requestId).status === 'awaiting_approval') {
      const { status, reasons } = await decide(press.requestId, press.decision);
      text = [`The request is ${status}.`, ...reasons.map(({ message }) => message)].join(' ').slice(0, 200);
    }
    await bot('answerCallbackQuery', { callback_query_id: id, text }, closing.signal);
  }

  async function onUpdate({ message, callback_query }: Update): Promise<void> {
    if (callback_query) return onPress(callback_query);
    const paired = message && pairing.accept(message);
    if (paired) await bot('sendMessage', { chat_id: paired.userId, text: 'Paired with Countersign.' }, closing.signal);
  }

  const approvesCards = () => pairing.current()?.approvals === true;
  const listener = createListener({ ...needs, bot, onUpdate, isWanted: () => pairing.isOffered() || approvesCards() });
  listener.restart();

  function removeButtons(requestId: string): void {
    const message = withButtons.get(requestId);
    if (!message || requests.get(requestId).status === 'awaiting_approval') return;
    withButtons.delete(requestId);
    bot('editMessageReplyMarkup', { ...message, reply_markup: { inline_keyboard: [] } }, closing.signal).catch(
      (error) => log.warn({ err: messageOf(error) }, 'A card’s dead buttons stay on the phone'),
    );
  }
  const stopListening = changes.on('request.', ({ subjectId }) => removeButtons(subjectId));

  const courier: Courier = {
    paceMs: 1000,
    isSetUp: () => pairing.current() !== null,

    async send(notice, signal) {
      const paired = pairing.current();
      if (!paired) throw new Refusal('No Telegram user is paired.');
      const chat_id = paired.userId;
      if (!paired.approvals || notice.requestId === undefined) {
        return void (await bot('sendMessage', { chat_id, ...telegramMessage(notice) }, signal));
      }
      const request = requests.get(notice.requestId);
      const whole = cards.noticeOf(request);
      const card = { ...telegramMessage(whole), reply_markup: cards.buttonsFor(paired, request.id, whole) };
      const { message_id } = await bot('sendMessage', { chat_id, ...card }, signal);
      withButtons.set(request.id, { chat_id, message_id });
      removeButtons(request.id);
    },
  };

  return {
    ...courier,
    approvesCards,

    status: () => ({
      has_token: secrets.sourceOf(BOT_TOKEN) !== null,
      paired_with: pairing.current()?.name ?? null,
      approvals: approvesCards(),
      problem: listener.problem(),
    }),

    async pair(token: string | undefined, approvals: boolean) {
      if (token !== undefined && !/^\d+:[\w-]+$/.test(token)) {
        throw new AppError('invalid_input', 'That is not a bot token. BotFather gives one like 123456:ABC-DEF.');
      }
      const { username } = await bot('getMe', {}, closing.signal, { token }).catch((error) => {
        throw new AppError(
          error instanceof Refusal ? 'invalid_input' : 'unavailable',
          secrets.redact(messageOf(error)),
        );
      });
      if (token !== undefined) await secrets.set(BOT_TOKEN, token);
      pairing.end();
      const { code, expiresAt } = pairing.offer(approvals);
      listener.restart();
      return { code, bot: username, expires_at: toIso(expiresAt) };
    },

    allowApprovals(enabled: boolean): void {
      pairing.allowApprovals(enabled);
      listener.restart();
    },

    async disconnect(): Promise<void> {
      pairing.end();
      listener.restart();
      await secrets.remove(BOT_TOKEN);
    },

    async close(): Promise<void> {
      stopListening();
      closing.abort();
      await listener.stop();
    },
  };
}
