import { randomInt } from 'node:crypto';
import type { Message } from 'grammy/types';
import { person } from '#shared/actor';
import { AppError } from '#shared/errors';
import { type EpochMs, MINUTE_MS } from '#shared/units';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import { oneLine } from '../notice';
import type { SignedValue } from '../signed-value';

const CODE_LIFE_MS = 10 * MINUTE_MS;
const CODE_LETTERS = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';
const CODE_LENGTH = 10;
const MAX_GUESSES = 5;

export interface Paired {
  /** In a private chat this is the chat's id too. */
  userId: number;
  name: string;
  approvals: boolean;
  /** Part of every button's signature, so that those of an earlier pairing are dead. */
  since: EpochMs;
}

interface Needs extends Uses<'changes' | 'clock'> {
  inbox: Inbox;
  stored: SignedValue<Paired>;
}

export type Pairing = ReturnType<typeof createPairing>;

/** Which one Telegram user is the trader. The code lives in memory only. */
export function createPairing({ changes, clock, inbox, stored }: Needs) {
  let offer: { code: string; expiresAt: EpochMs; approvals: boolean; guesses: Map<number, number> } | null = null;

  const isOffered = () => offer !== null && clock.now() < offer.expiresAt;

  return {
    current: stored.get,
    isOffered,

    offer(approvals: boolean) {
      const code = Array.from({ length: CODE_LENGTH }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join('');
      offer = { code, expiresAt: clock.now() + CODE_LIFE_MS, approvals, guesses: new Map() };
      return { code, expiresAt: offer.expiresAt };
    },

    /** Pairs the sender if this is the code, sent in a private chat. */
    accept({ from, chat, text = '' }: Message): Paired | null {
      if (!offer || !isOffered() || !from || from.is_bot || chat.type !== 'private') return null;
      const guesses = (offer.guesses.get(from.id) ?? 0) + 1;
      const guess = text
        .replace(/^\/start\b/, '')
        .replace(/[\s-]/g, '')
        .toUpperCase();
      if (guess) offer.guesses.set(from.id, guesses);
      if (guesses > MAX_GUESSES || guess !== offer.code) return null;

      const name = oneLine(from.username ? `${from.first_name} (${from.username})` : from.first_name, 100);
      const paired = { userId: from.id, name, approvals: offer.approvals, since: clock.now() };
      offer = null;
      changes.commit(() => {
        stored.set(paired);
        changes.record(person('telegram'), 'phone.paired', String(from.id), { name, approvals: paired.approvals });
        const rights = paired.approvals ? 'gets your alerts and can approve orders' : 'gets your alerts';
        const body = `${name} now ${rights}. If that is not you, disconnect Telegram under Alerts.`;
        inbox.post({ category: 'alert', severity: 'warning', title: 'A phone was paired', body });
      });
      return paired;
    },

    allowApprovals(approvals: boolean): void {
      const paired = stored.get();
      if (!paired) throw new AppError('conflict', 'Pair a Telegram user first.');
      stored.set({ ...paired, approvals });
    },

    end(): void {
      offer = null;
      stored.set(null);
    },
  };
}
