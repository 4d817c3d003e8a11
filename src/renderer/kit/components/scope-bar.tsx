import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { ScopeInput } from '#shared/catalogue/statistics';
import type { FeedKind } from '#shared/trading';
import { DAY_MS, toIso } from '#shared/units';
import { useOperation } from '../api/client';
import { useAccount } from '../state/desk';
import { Picker } from './picker';

interface Choice {
  mode: string;
  sessionId: string;
  feed: string;
  days: string;
}

const ALL = 'all';
const useChoice = create<Choice>(() => ({ mode: 'live', sessionId: ALL, feed: ALL, days: ALL }));

function useSessions() {
  const account = useAccount();
  return useOperation('list_sessions', account ? { account_id: account.id, limit: 200 } : null).data?.sessions ?? [];
}

/** The trades that the Journal and the Dashboard are both about. Null until the account is known. */
export function useScope(): ScopeInput | null {
  const account = useAccount();
  const { mode, sessionId, feed, days } = useChoice();
  const sessions = useSessions();
  if (!account) return null;
  const today = new Date(account.market_time).setHours(0, 0, 0, 0);
  return {
    account_id: account.id,
    money: mode === 'live' ? [account.money] : mode === 'virtual' ? ['virtual'] : [account.money, 'virtual'],
    session_id: sessions.find(({ id }) => id === sessionId)?.id,
    feed: feed === ALL || account.feed === 'broker' ? undefined : (feed as FeedKind),
    from: days === ALL ? undefined : toIso(today - (Number(days) - 1) * DAY_MS),
  };
}

const MONEY_NAMES = { practice: 'Practice money', demo: 'Demo money', real: 'Real money', virtual: 'Virtual' };

export function ScopeBar({ children }: { children?: ReactNode }) {
  const account = useAccount();
  const sessions = useSessions();
  const choice = useChoice();
  const bound = (field: keyof Choice) => ({
    value: choice[field],
    onChange: (value: string) => useChoice.setState({ [field]: value }),
  });
  if (!account) return null;
  return (
    <Group gap="xs">
      <Picker
        label="Money"
        width={140}
        options={[
          ['live', MONEY_NAMES[account.money]],
          ['virtual', 'Virtual'],
          ['both', 'Both, mixed'],
        ]}
        {...bound('mode')}
      />
      <Picker
        label="Session"
        width={150}
        options={[[ALL, 'Every session'], ...sessions.map(({ id, name }): [string, string] => [id, name])]}
        {...bound('sessionId')}
      />
      {account.feed !== 'broker' && (
        <Picker
          label="Prices"
          width={120}
          options={[
            [ALL, 'All prices'],
            ['simulated', 'Simulated'],
            ['replay', 'Replayed'],
          ]}
          {...bound('feed')}
        />
      )}
      <Picker
        label="Period"
        width={120}
        options={[
          [ALL, 'All time'],
          ['1', 'Today'],
          ['7', 'Last 7 days'],
          ['30', 'Last 30 days'],
          ['90', 'Last 90 days'],
        ]}
        {...bound('days')}
      />
      {children}
    </Group>
  );
}
