import type { AccountView } from '#shared/catalogue/accounts';
import { useOperation } from '../api/client';
import { choose, useChosen } from './choices';

export const useDockOpen = (): boolean => useChosen('dock') === 'open';

export const setDockOpen = (open: boolean): void => choose('dock', open ? 'open' : 'closed');

/** Turns the Journal and the Dashboard to an imported account. Any other id turns them back to the top bar's. */
export const reviewAccount = (accountId: string): void => choose('scope.account', accountId);

export function showAccount(accountId: string): void {
  choose('account', accountId);
  reviewAccount(accountId);
}

export const isImported = ({ broker }: AccountView): boolean => broker === 'statement';

const useEveryAccount = (): AccountView[] => useOperation('list_accounts', {}).data?.accounts ?? [];

/** Those that can trade. */
export const useAccounts = (): AccountView[] => useEveryAccount().filter((account) => !isImported(account));

/** An account that an agent has only named has no terminal yet, and so nothing to show. */
export const useBoundAccounts = (): AccountView[] =>
  useAccounts().filter(({ awaiting_terminal }) => !awaiting_terminal);

export const useBrokerAccounts = (): AccountView[] => useBoundAccounts().filter(({ broker }) => broker !== 'practice');

export const useImportedAccounts = (): AccountView[] => useEveryAccount().filter(isImported);

/** The account that the top bar and the screens show; the default one until the trader picks another. */
export function useAccount(): AccountView | undefined {
  const chosenId = useChosen('account');
  const accounts = useAccounts();
  return accounts.find(({ id }) => id === chosenId) ?? accounts.find(({ is_default }) => is_default);
}

/** The account that the Journal and the Dashboard show. */
export function useReviewedAccount(): AccountView | undefined {
  const [chosenId, shown] = [useChosen('scope.account'), useAccount()];
  return useImportedAccounts().find(({ id }) => id === chosenId) ?? shown;
}

export function useRiskStatus() {
  const account = useAccount();
  return useOperation('get_risk_status', account ? { account_id: account.id } : null, { refresh: 'ticks' });
}
