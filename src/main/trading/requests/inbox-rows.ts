import type { RequestStatus } from '../../../shared/request-states';
import type { Accounts } from '../../accounts/accounts';
import type { Inbox } from '../../messages/inbox';
import type { TradeRequest } from './tables';
import { stakesOf } from './wording';

const RESOLUTIONS: Partial<Record<RequestStatus, string>> = {
  approved: 'Approved',
  rejected: 'Rejected',
  expired: 'Expired',
  withdrawn: 'Withdrawn',
  done: 'It was carried out',
  failed: 'It was not carried out',
};

/** Keeps the inbox in step with a live request. It runs in the request's own transaction. */
export const createInboxRows =
  (inbox: Inbox, accounts: Accounts) =>
  (request: TradeRequest, previous: RequestStatus | null): void => {
    if (request.mode === 'virtual') return;
    const { id, status, summary } = request;
    const accountName = accounts.get(request.accountId).name;
    const reasons = request.reasons.map(({ message }) => message).join(' ');
    const resolution = RESOLUTIONS[status] ?? status;

    if (previous === 'awaiting_approval') {
      inbox.resolve({ kind: 'decide_request', id }, resolution, { seen: request.decidedBy?.kind === 'person' });
    }
    if (previous === 'unknown') inbox.resolve({ kind: 'settle_request', id }, resolution, { seen: false });

    if (status === 'awaiting_approval') {
      inbox.post({
        category: 'approval',
        title: summary,
        body: `${stakesOf(request, accountName)} Proposed by ${request.requestedBy.name}.`,
        quoted: request.reasoning,
        action: { kind: 'decide_request', id },
      });
    } else if (status === 'unknown') {
      inbox.post({
        category: 'trade',
        severity: 'critical',
        title: `Outcome unknown: ${summary}`,
        body:
          `${reasons} It will not be sent again, and ${accountName} takes no new entries until this is settled. ` +
          'The app keeps looking; if it finds nothing, check your terminal and answer here.',
        action: { kind: 'settle_request', id },
      });
    } else if (status === 'done') {
      // A trailing stop would fill the inbox.
      if (request.authority?.kind === 'protection' && request.action === 'modify') return;
      const [first] = request.legs;
      const fill = first?.fillPrice ? ` at ${first.fillPrice.toFixed(first.leg.digits)}` : '';
      inbox.post({ category: 'trade', title: `Done: ${summary}${fill}`, body: `${accountName}. ${reasons}`.trim() });
    } else if (status === 'failed' || (status === 'denied' && previous !== null)) {
      const title = `${status === 'failed' ? 'Failed' : 'Not sent'}: ${summary}`;
      inbox.post({ category: 'trade', severity: 'warning', title, body: `${accountName}. ${reasons}` });
    }
  };
