import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { AccountView } from '#shared/catalogue/accounts';
import { useOperation } from '../api/client';

interface Desk {
  /** The account that the top bar and the screens show; the default one until the trader picks another. */
  accountId: string | null;
  dockOpen: boolean;
}

export const useDesk = create<Desk>()(
  persist((): Desk => ({ accountId: null, dockOpen: false }), {
    name: 'countersign-desk',
    partialize: ({ accountId }) => ({ accountId }),
  }),
);

export const setDockOpen = (dockOpen: boolean): void => void useDesk.setState({ dockOpen });

export function useAccounts(): AccountView[] {
  return useOperation('list_accounts', {}).data?.accounts ?? [];
}

export function useAccount(): AccountView | undefined {
  const chosen = useDesk((desk) => desk.accountId);
  const accounts = useAccounts();
  return accounts.find(({ id }) => id === chosen) ?? accounts.find(({ is_default }) => is_default);
}

export function useRiskStatus() {
  const account = useAccount();
  return useOperation('get_risk_status', account ? { account_id: account.id } : null, { refresh: 'ticks' });
}
