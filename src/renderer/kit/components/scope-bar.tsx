import { Group } from '@mantine/core';
import type { ScopeInput } from '#shared/catalogue/statistics';
import { DAY_MS, toIso } from '#shared/units';
import { useOperation } from '../api/client';
import { unlessAll, useChoice } from '../state/choices';
import { useAccount } from '../state/desk';
import { Picker } from './picker';

const MONEY_NAMES = { practice: 'Practice money', demo: 'Demo money', real: 'Real money', virtual: 'Virtual' };
const FEEDS = { all: 'All prices', simulated: 'Simulated', replay: 'Replayed' };
const PERIODS = { all: 'All time', '1d': 'Today', '7d': 'Last 7 days', '30d': 'Last 30 days', '90d': 'Last 90 days' };

function useScopeChoices() {
  const account = useAccount();
  const sessions = useOperation('list_sessions', account ? { account_id: account.id, limit: 200 } : null).data
    ?.sessions;
  const names = Object.fromEntries(sessions?.map(({ id, name }) => [id, name]) ?? []);
  const live = MONEY_NAMES[account?.money ?? 'practice'];
  return {
    account,
    mode: useChoice('scope.money', { live, virtual: 'Virtual', both: 'Both, mixed' }),
    session: useChoice<string>('scope.session', { all: 'Every session', ...names }),
    feed: useChoice('scope.prices', FEEDS),
    period: useChoice('scope.period', PERIODS),
  };
}

/** The trades that the Journal and the Dashboard are both about. Null until the account is known. */
export function useScope(): ScopeInput | null {
  const { account, mode, session, feed, period } = useScopeChoices();
  if (!account) return null;
  const today = new Date(account.market_time).setHours(0, 0, 0, 0);
  const days = unlessAll(period);
  return {
    account_id: account.id,
    money:
      mode.value === 'live' ? [account.money] : mode.value === 'virtual' ? ['virtual'] : [account.money, 'virtual'],
    session_id: unlessAll(session),
    feed: account.feed === 'broker' ? undefined : unlessAll(feed),
    from: days && toIso(today - (Number.parseInt(days, 10) - 1) * DAY_MS),
  };
}

export function ScopeBar() {
  const { account, mode, session, feed, period } = useScopeChoices();
  if (!account) return null;
  return (
    <Group gap="xs">
      <Picker label="Money" width={140} {...mode} />
      <Picker label="Session" width={150} {...session} />
      {account.feed !== 'broker' && <Picker label="Prices" width={120} {...feed} />}
      <Picker label="Period" width={120} {...period} />
    </Group>
  );
}
