import type { AccountView } from '#shared/catalogue/accounts';
import { useOperation } from '../api/client';
import { choose, useChosen } from './choices';

export const useDockOpen = (): boolean => useChosen('dock') === 'open';

export const setDockOpen = (open: boolean): void => choose('dock', open ? 'open' : 'closed');

export const showAccount = (accountId: string): void => choose('account', accountId);

export function useAccounts(): AccountView[] {
  return useOperation('list_accounts', {}).data?.accounts ?? [];
}

/** The account that the top bar and the screens show; the default one until the trader picks another. */
export function useAccount(): AccountView | undefined {
  const chosenId = useChosen('account');
  const accounts = useAccounts();
  return accounts.find(({ id }) => id === chosenId) ?? accounts.find(({ is_default }) => is_default);
}

export function useRiskStatus() {
  const account = useAccount();
  return useOperation('get_risk_status', account ? { account_id: account.id } : null, { refresh: 'ticks' });
}
