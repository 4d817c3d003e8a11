import type { Settings } from '../../shared/catalogue/settings';
import type { Accounts } from '../accounts/accounts';
import type { Uses } from '../events/foundation';
import type { RequestStore } from '../trading/requests/store';
import { stakesOf } from '../trading/requests/wording';
import { OPEN, type Toaster } from './toaster';

interface Needs extends Uses<'changes' | 'clock'> {
  toaster: Toaster;
  accounts: Accounts;
  requests: RequestStore;
  settings(): Settings;
  decide(requestId: string, decision: 'approve' | 'reject'): void;
  showCard(requestId: string): void;
}

/** One toast for each waiting request. It holds the app's words only, so an agent cannot dress one order as another. */
export function startApprovalToasts({
  changes,
  clock,
  toaster,
  accounts,
  requests,
  settings,
  decide,
  showCard,
}: Needs) {
  const showing = new Map<string, () => void>();

  function show(id: string): void {
    const request = requests.get(id);
    const repeat = request.repeatOf === null ? '' : ' It repeats a recent order.';
    const toast = {
      title: request.summary,
      message: stakesOf(request, accounts.get(request.accountId).name) + repeat,
      buttons: ['Approve', 'Reject'],
      lifetimeMs: request.expiresAt - clock.now(),
    };
    const onChoice = (choice: string) =>
      choice === OPEN ? showCard(id) : decide(id, choice === 'Approve' ? 'approve' : 'reject');
    showing.set(id, toaster.show(toast, onChoice));
  }

  const stopListening = changes.on('request.', ({ action, subjectId: id }) => {
    showing.get(id)?.();
    showing.delete(id);
    if (action === 'request.awaiting_approval' && settings().toasts) show(id);
  });

  return () => {
    stopListening();
    for (const takeDown of showing.values()) takeDown();
  };
}
