import type { InlineKeyboardMarkup } from 'grammy/types';
import { SECOND_MS } from '../../../shared/units';
import type { Accounts } from '../../accounts/accounts';
import type { Clock } from '../../runtime/clock';
import type { Signer } from '../../trading/path/signer';
import type { TradeRequest } from '../../trading/requests/tables';
import { stakesOf } from '../../trading/requests/wording';
import { type Notice, oneLine } from '../notice';
import type { Paired } from './pairing';

export type Decision = 'approve' | 'reject';

/** Telegram allows a button 64 bytes. */
const SIGNATURE_LENGTH = 24;

function levelsOf({ legs: [first] }: TradeRequest): string[] {
  if (first?.leg.instruction.kind !== 'open') return [];
  const { stopLoss, takeProfit } = first.leg.instruction;
  const shown = (price: number | null) => price?.toFixed(first.leg.digits) ?? 'none';
  return [`Stop ${shown(stopLoss)}, target ${shown(takeProfit)}.`];
}

export type Cards = ReturnType<typeof createCards>;

export function createCards({ accounts, clock, signer }: { accounts: Accounts; clock: Clock; signer: Signer }) {
  function dataFor(paired: Paired, requestId: string, decision: Decision): string {
    const signature = signer.sign(['phone', paired.userId, paired.since, requestId, decision]);
    return `${decision}:${requestId}:${signature.slice(0, SIGNATURE_LENGTH)}`;
  }

  return {
    /** Written from the request as it is about to be sent, so that the words and the buttons are of one order. */
    noticeOf: (request: TradeRequest): Notice => ({
      topic: 'cards',
      severity: 'info',
      title: `Approval needed: ${request.summary}`,
      body: [
        stakesOf(request, oneLine(accounts.get(request.accountId).name, 60)),
        ...levelsOf(request),
        ...(request.repeatOf === null ? [] : ['It repeats a recent order.']),
        `It expires in ${Math.round((request.expiresAt - clock.now()) / SECOND_MS)} s.`,
      ].join('\n'),
      quoted: `${oneLine(request.requestedBy.name, 60)}: ${request.reasoning}`,
      requestId: request.id,
    }),

    buttonsFor: (paired: Paired, requestId: string): InlineKeyboardMarkup => ({
      inline_keyboard: [
        [
          { text: 'Reject', callback_data: dataFor(paired, requestId, 'reject') },
          { text: 'Approve', callback_data: dataFor(paired, requestId, 'approve') },
        ],
      ],
    }),

    /** Null unless the data is that of a button made for this pairing. */
    read(paired: Paired, data = ''): { requestId: string; decision: Decision } | null {
      const [decision, requestId = ''] = data.split(':');
      if (decision !== 'approve' && decision !== 'reject') return null;
      return data === dataFor(paired, requestId, decision) ? { requestId, decision } : null;
    },
  };
}
