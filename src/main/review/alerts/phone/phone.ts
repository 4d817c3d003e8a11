import type { CallbackQuery, Update } from 'grammy/types';
import type { RequestView } from '#shared/catalogue/execution';
import { AppError, messageOf } from '#shared/errors';
import { isFinal } from '#shared/request-states';
import { toIso } from '#shared/units';
import type { Uses } from '../../../platform/events/foundation';
import type { Secrets } from '../../../platform/secrets/secrets';
import type { RequestStore } from '../../../trading/orders/requests/store';
import type { Notice } from '../notice';
import { type Courier, Refusal } from '../services/courier';
import { BOT_TOKEN, createBot, telegramMessage } from '../services/telegram';
import type { Cards, Decision, Press } from './cards';
import { createListener } from './listener';
import type { Pairing } from './pairing';

interface Needs extends Uses<'changes' | 'clock' | 'log' | 'env'> {
  secrets: Secrets;
  requests: RequestStore;
  pairing: Pairing;
  cards: Cards;
  /** The one thing that a phone can do. The decision is saved before this returns, and the promise is the broker's. */
  decide(requestId: string, decision: Decision): Promise<RequestView>;
  tellOutcome(notice: Notice): void;
}

const NO_LONGER_WAITS = 'This card no longer waits for you. Nothing was done.';

/** Telegram, for one paired user: alerts out, and decisions on cards in. */
export function createPhone(needs: Needs) {
  const { changes, log, secrets, requests, pairing, cards, decide } = needs;
  const bot = createBot(needs);
  const closing = new AbortController();
  const withButtons = new Map<string, { chat_id: number; message_id: number }>();
  const approvedHere = new Set<string>();

  /** Decides, and gives the words for the phone. The broker is not waited for: its answer follows as a message. */
  function act({ requestId, decision }: Press): string {
    if (requests.get(requestId).status !== 'awaiting_approval') return NO_LONGER_WAITS;
    decide(requestId, decision).catch((err) => log.error({ err }, 'A decision from the phone failed'));
    const { status } = requests.get(requestId);
    if (status === 'awaiting_approval') return 'That could not be saved, and nothing was done. Try again.';
    if (status === 'expired') return NO_LONGER_WAITS;
    if (status === 'rejected') return 'Rejected. Nothing was sent.';
    approvedHere.add(requestId);
    reportOutcome(requestId);
    return 'Approved. The outcome follows in a message.';
  }

  /** Telegram takes an answer only for some seconds, and the next press must not wait behind this one. */
  function onPress({ id, from, data }: CallbackQuery): void {
    const paired = pairing.current();
    if (!paired?.approvals || from.id !== paired.userId) return;
    const press = cards.read(paired, data);
    const text = press ? act(press) : NO_LONGER_WAITS;
    bot('answerCallbackQuery', { callback_query_id: id, text }, closing.signal).catch((error) =>
      log.warn({ err: messageOf(error) }, 'A press on the phone was not answered'),
    );
  }

  function reportOutcome(requestId: string): void {
    if (!approvedHere.has(requestId)) return;
    const request = requests.get(requestId);
    if (request.status === 'approved' || request.status === 'sending') return;
    if (isFinal(request.status)) approvedHere.delete(requestId);
    // In a later turn, since the caller may be the order path.
    setImmediate(() => closing.signal.aborted || needs.tellOutcome(cards.outcomeOf(request)));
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
  const stopListening = changes.on('request.', ({ subjectId }) => {
    removeButtons(subjectId);
    reportOutcome(subjectId);
  });

  function explain(error: unknown): never {
    if (error instanceof AppError) throw error;
    throw new AppError(error instanceof Refusal ? 'invalid_input' : 'unavailable', secrets.redact(messageOf(error)));
  }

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
        throw new AppError('invalid_input', 'That is not a bot token. BotFather gives one like 123456:ABC-DEF.', {
          field: 'bot_token',
        });
      }
      const { username } = await bot('getMe', {}, closing.signal, { token }).catch(explain);
      const offer = async () => {
        if (token !== undefined) await secrets.set(BOT_TOKEN, token);
        pairing.end();
        return pairing.offer(approvals);
      };
      const { code, expiresAt } = await listener.afresh(token, closing.signal, offer).catch(explain);
      return { code, bot: username, expires_at: toIso(expiresAt) };
    },

    async allowApprovals(enabled: boolean): Promise<void> {
      const allow = () => pairing.allowApprovals(enabled);
      // A button that was pressed while approvals were off must not count once they are on.
      if (enabled && pairing.current()?.approvals === false)
        return listener.afresh(undefined, closing.signal, allow).catch(explain);
      allow();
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
