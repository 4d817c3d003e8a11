import { useOperation } from '../../kit/api/client';
import { useAccount } from '../../kit/state/desk';

/** Suggestions for a symbol field. An item may name any symbol, since it belongs to no account. */
export function useSymbolNames(): string[] {
  const account = useAccount();
  const { data } = useOperation('list_symbols', account ? { account_id: account.id, limit: 200 } : null, {
    refresh: 'never',
  });
  return data?.symbols.map(({ name }) => name) ?? [];
}
