import type { InlineKeyboardMarkup } from 'grammy/types';
import { SECOND_MS } from '#shared/units';
import type { Accounts } from '../../../markets/accounts/accounts';
import type { Clock } from '../../../platform/runtime/clock';
import type { Signer } from '../../../trading/orders/path/signer';
import { previewLines, previewOfRequest } from '../../../trading/orders/requests/preview';
import type { TradeRequest } from '../../../trading/orders/requests/tables';
import { requestView } from '../../../trading/orders/requests/views';
import { type Notice, oneLine } from '../notice';
import { MOST_BODY_CHARACTERS } from '../services/telegram';
import type { Paired } from './pairing';

export type Decision = 'approve' | 'reject';

export interface Press {
  requestId: string;
  decision: Decision;
}

/** Telegram allows a button 64 bytes. */
const SIGNATURE_LENGTH = 24;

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
        ...previewLines(previewOfRequest(request, accounts)),
        `This card expires in ${Math.round((request.expiresAt - clock.now()) / SECOND_MS)} s.`,
      ].join('\n'),
      quoted: `${oneLine(request.requestedBy.name, 60)}: ${request.reasoning}`,
      requestId: request.id,
    }),

    outcomeOf(request: TradeRequest): Notice {
      const { status, reasons } = requestView(request);
      return {
        topic: 'trades',
        severity: status === 'done' ? 'info' : 'warning',
        title: `You approved: ${request.summary}`,
        body: [`The request is ${status}.`, ...reasons.map(({ message }) => message)].join(' '),
      };
    },

    /** A card that Telegram would cut short is approved in the app, where all of it shows. */
    buttonsFor(paired: Paired, requestId: string, { body }: Notice): InlineKeyboardMarkup {
      const reject = { text: 'Reject', callback_data: dataFor(paired, requestId, 'reject') };
      const approve = { text: 'Approve', callback_data: dataFor(paired, requestId, 'approve') };
      return { inline_keyboard: [body.length > MOST_BODY_CHARACTERS ? [reject] : [reject, approve]] };
    },

    /** Null unless the data is that of a button made for this pairing. */
    read(paired: Paired, data = ''): Press | null {
      const [decision, requestId = ''] = data.split(':');
      if (decision !== 'approve' && decision !== 'reject') return null;
      return data === dataFor(paired, requestId, decision) ? { requestId, decision } : null;
    },
  };
}
