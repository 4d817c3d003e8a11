import { Group } from '@mantine/core';
import type { LeftOut, ScopeInput } from '#shared/catalogue/statistics';
import { toIso } from '#shared/units';
import { useOperation } from '../api/client';
import { counted } from '../format/figures';
import { choose, namesById, unlessAll, useChoice } from '../state/choices';
import { isImported, reviewAccount, useAccount, useImportedAccounts, useReviewedAccount } from '../state/desk';
import { Muted, TextButton } from './layout';
import { Picker } from './picker';

const MONEY_NAMES = { practice: 'Practice money', demo: 'Demo money', real: 'Real money', virtual: 'Virtual' };
const PERIODS = { all: 'All time', '1d': 'Today', '7d': 'Last 7 days', '30d': 'Last 30 days', '90d': 'Last 90 days' };

function useScopeChoices() {
  const account = useReviewedAccount();
  const tradable = account && !isImported(account) ? { account_id: account.id } : null;
  const sessions = useOperation('list_sessions', tradable && { ...tradable, limit: 200 }).data?.sessions ?? [];
  const live = useOperation('browse_journal', tradable && { ...tradable, limit: 1 }).data;
  const kinds = { live: MONEY_NAMES[account?.money ?? 'practice'], virtual: 'Virtual', both: 'Both, mixed' };
  // Sessions start in virtual mode, so a newcomer's first trades are all there.
  const mode = useChoice('scope.money', kinds, live?.total === 0 && live.left_out.virtual > 0 ? 'virtual' : 'live');
  const names = namesById(sessions);
  const { data, isLoading } = useOperation('list_runs', account?.feed === 'broker' ? null : tradable);
  const runs = data?.runs ?? [];
  const earlier = namesById(runs.filter(({ current }) => !current));
  return {
    account,
    isLoading,
    presentRun: runs.find(({ current }) => current)?.id,
    mode: tradable && mode,
    session: useChoice<string>('scope.session', { all: 'Every session', ...names }),
    run: useChoice<string>('scope.run', { present: 'This run', all: 'Every run', ...earlier }),
    period: useChoice('scope.period', PERIODS),
  };
}

/** The trades that the Journal and the Dashboard are both about. Null until the account and its run are known. */
export function useScope(): ScopeInput | null {
  const { account, mode, session, run, presentRun, period, isLoading } = useScopeChoices();
  if (!account || isLoading) return null;
  const today = new Date(account.market_time);
  const midnight = (daysOn: number) =>
    toIso(+new Date(today.getFullYear(), today.getMonth(), today.getDate() + daysOn));
  const days = unlessAll(period);
  const kind = mode?.value ?? 'live';
  return {
    account_id: account.id,
    money: kind === 'live' ? [account.money] : kind === 'virtual' ? ['virtual'] : [account.money, 'virtual'],
    session_id: unlessAll(session),
    run_id: account.feed === 'broker' ? undefined : run.value === 'present' ? presentRun : run.value,
    from: days && midnight(1 - Number.parseInt(days, 10)),
    to: days && midnight(1),
  };
}

function AccountPicker({ value }: { value: string }) {
  const [inTopBar, imported] = [useAccount(), useImportedAccounts()];
  if (!inTopBar || imported.length === 0) return null;
  const options = namesById([inTopBar, ...imported]);
  return <Picker label="Account to review" width={190} options={options} value={value} onChange={reviewAccount} />;
}

export function ScopeBar() {
  const { account, mode, session, run, period } = useScopeChoices();
  if (!account) return null;
  return (
    <Group gap="xs">
      <AccountPicker value={account.id} />
      {mode && <Picker label="Money" width={140} {...mode} />}
      {mode && <Picker label="Session" width={150} {...session} />}
      {account.feed !== 'broker' && <Picker label="Run" width={215} {...run} />}
      <Picker label="Period" width={120} {...period} />
    </Group>
  );
}

/** Points to the trades that the boxes above leave out, which would otherwise look lost. */
export function LeftOutTrades({ virtual, other_runs }: LeftOut) {
  const pointer = (what: string, action: string, show: () => void) => (
    <span>
      Not shown: {what}. <TextButton onClick={show}>{action}</TextButton>{' '}
    </span>
  );
  if (virtual + other_runs === 0) return null;
  return (
    <Muted>
      {virtual > 0 &&
        pointer(counted(virtual, 'virtual trade'), 'Show virtual trades', () => choose('scope.money', 'virtual'))}
      {other_runs > 0 &&
        pointer(`${counted(other_runs, 'trade')} of other runs`, 'Show every run', () => choose('scope.run', 'all'))}
    </Muted>
  );
}
