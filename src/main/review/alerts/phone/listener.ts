import type { Update } from 'grammy/types';
import { messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Uses } from '../../../platform/events/foundation';
import { sleep } from '../../../platform/runtime/clock';
import { SlowDown } from '../services/courier';
import type { Bot } from '../services/telegram';

const POLL_SECONDS = 25;
const RETRY_MS = 10 * SECOND_MS;

interface Needs extends Uses<'clock' | 'log'> {
  bot: Bot;
  isWanted(): boolean;
  onUpdate(update: Update): Promise<void>;
}

/** Long-polls the bot while it is wanted, so the app opens no port. */
export function createListener({ bot, clock, log, isWanted, onUpdate }: Needs) {
  let running: { stop: AbortController; ended: Promise<void> } | undefined;
  let problem: string | null = null;

  async function listen(signal: AbortSignal): Promise<void> {
    let offset = 0;
    while (!signal.aborted && isWanted()) {
      try {
        const wanted = { offset, timeout: POLL_SECONDS, allowed_updates: ['message', 'callback_query'] as const };
        const updates = await bot('getUpdates', wanted, signal, { waitsSeconds: POLL_SECONDS });
        problem = null;
        // After a quiet week Telegram numbers updates anew, perhaps lower, and an old offset would drop them.
        offset = 0;
        for (const update of updates) {
          offset = update.update_id + 1;
          await onUpdate(update).catch((err) => log.warn({ err: messageOf(err) }, 'A Telegram update was not handled'));
        }
      } catch (error) {
        if (signal.aborted) return;
        problem = messageOf(error);
        await sleep(clock, error instanceof SlowDown ? error.waitMs : RETRY_MS, signal);
      }
    }
  }

  async function stop(): Promise<void> {
    running?.stop.abort();
    await running?.ended;
  }

  /** Call it whenever the token or `isWanted` may have changed. Telegram allows a bot one poll at a time. */
  function restart(): void {
    const controller = new AbortController();
    problem = null;
    running = { stop: controller, ended: stop().then(() => listen(controller.signal)) };
  }

  return {
    stop,
    restart,
    problem: () => problem,

    /**
     * Telegram keeps a day of what was sent while nobody listened. This drops it unread, and then makes `change`,
     * after which messages or presses count.
     */
    async afresh<T>(token: string | undefined, closing: AbortSignal, change: () => T | Promise<T>): Promise<T> {
      await stop();
      try {
        const [last] = await bot('getUpdates', { offset: -1, timeout: 0 }, closing, { token });
        if (last) await bot('getUpdates', { offset: last.update_id + 1, timeout: 0 }, closing, { token });
        return await change();
      } finally {
        if (!closing.aborted) restart();
      }
    },
  };
}
