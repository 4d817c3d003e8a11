import { Button, Group, SimpleGrid, Stack } from '@mantine/core';
import { useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { AccountView } from '#shared/catalogue/accounts';
import { PRACTICE_ACCOUNT_ID, PRACTICE_FUTURES_ID } from '#shared/trading';
import { useAction, useOperation } from '../../kit/api/client';
import { FeedBadge, MoneyBadge, Tag } from '../../kit/components/badges';
import { CheckList } from '../../kit/components/check-list';
import { Amount, Stat } from '../../kit/components/figures';
import { LinkButton, Muted, Panel } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { DeleteDialog, EditDialog } from './account-dialogs';
import { LABELS } from './account-fields';
import { AddPracticeFutures } from './add-practice-futures';
import { EditNinjaTraderDialog } from './ninjatrader/account-dialogs';
import { PracticeNetting } from './practice-netting';
import { ReporterDialog } from './reporter-dialog';
import { ResetPractice } from './reset-practice';

const FIGURES = {
  balance: 'Balance',
  equity: 'Equity',
  credit: 'Broker’s credit',
  margin: 'Margin',
  free_margin: 'Free margin',
} as const;

function Figures({ account }: { account: AccountView }) {
  const { data, error } = useOperation('get_account_info', { account_id: account.id }, { refresh: 'ticks' });
  if (error) return <Problem>{error}</Problem>;
  const shown = Object.entries(FIGURES).filter(([figure]) => figure !== 'credit' || data?.credit);
  return (
    <SimpleGrid cols={shown.length} spacing="xs">
      {shown.map(([figure, label]) => (
        <Stat key={figure} label={label}>
          <Amount value={data?.[figure as keyof typeof FIGURES] ?? null} currency={account.currency} />
        </Stat>
      ))}
    </SimpleGrid>
  );
}

function describe({ id, label, server, login, terminal, ninjatrader }: AccountView): string {
  if (id === PRACTICE_FUTURES_ID)
    return 'Built in. It trades simulated CME futures, and keeps one net position in each.';
  if (label === 'practice') return 'Built in. Orders are approved as real ones are, and filled by the simulator.';
  if (ninjatrader) return [LABELS[label], server, ninjatrader.connection, login, 'netting'].filter(Boolean).join(' · ');
  if (!terminal) return `${server} · ${login}`;
  const netting = terminal.hedging ? 'hedging' : 'netting';
  return [LABELS[label], terminal.company, server, login, netting, `server time ${terminal.timezone}`].join(' · ');
}

export function AccountPanel({ account }: { account: AccountView }) {
  const { id: account_id, terminal, ninjatrader, online, awaiting_terminal: awaiting } = account;
  const isBound = account.broker !== 'practice' && !awaiting;
  const [dialog, setDialog] = useState<'edit' | 'reporter' | 'delete' | null>(null);
  const makeDefault = useAction('set_default_account');
  const check = useAction('check_terminals');
  const testTrade = useAction('request_demo_trade');

  // A check's results are stale once the connection changes.
  useEffect(check.reset, [online]);

  const badges = (
    <Group gap={6}>
      {account.is_default && <Tag color="gray">Default</Tag>}
      {!awaiting && <FeedBadge feed={account.feed} />}
      {isBound && <Tag color={online ? 'teal' : 'red'}>{online ? 'Online' : 'Offline'}</Tag>}
      {awaiting ? <Tag color="gray">Waiting for its terminal</Tag> : <MoneyBadge money={account.money} />}
    </Group>
  );

  return (
    <Panel title={account.name} actions={badges}>
      <Stack gap="sm">
        <Muted>{describe(account)}</Muted>
        {online && <Figures account={account} />}
        {isBound && !online && <Problem>{account.offline_reason}</Problem>}
        {account.id === PRACTICE_ACCOUNT_ID && <PracticeNetting />}
        {check.data && <CheckList checks={check.data.checks} prefix={`${account.name}: `} />}
        <Group gap="xs">
          {awaiting && (
            <Button component={Link} href="/connect" variant="default">
              Connect its terminal
            </Button>
          )}
          {isBound && (
            <Button variant="default" loading={check.isPending} onClick={() => check.mutate({ account_id })}>
              Check the {terminal ? 'terminal' : 'connection'}
            </Button>
          )}
          {(terminal || ninjatrader?.simulated) && account.label === 'demo' && (
            <Button variant="default" loading={testTrade.isPending} onClick={() => testTrade.mutate({ account_id })}>
              Test with a trade
            </Button>
          )}
          {!account.is_default && !awaiting && (
            <Button
              variant="default"
              loading={makeDefault.isPending}
              onClick={() => makeDefault.mutate({ account_id })}
            >
              Make default
            </Button>
          )}
          {isBound && (
            <Button variant="default" onClick={() => setDialog('edit')}>
              Edit
            </Button>
          )}
          {terminal && (
            <Button variant="default" onClick={() => setDialog('reporter')}>
              Reporter
            </Button>
          )}
          {ninjatrader && <LinkButton href="/ninjatrader">Add-on</LinkButton>}
          {account.broker === 'practice' && <ResetPractice account={account} />}
          {account.id === PRACTICE_ACCOUNT_ID && <AddPracticeFutures />}
          {account.id !== PRACTICE_ACCOUNT_ID && (
            <Button variant="default" ml="auto" onClick={() => setDialog('delete')}>
              Delete
            </Button>
          )}
        </Group>
      </Stack>
      {dialog === 'edit' && terminal && (
        <EditDialog account={account} terminal={terminal} onClose={() => setDialog(null)} />
      )}
      {dialog === 'edit' && ninjatrader && (
        <EditNinjaTraderDialog account={account} binding={ninjatrader} onClose={() => setDialog(null)} />
      )}
      {dialog === 'reporter' && <ReporterDialog account={account} onClose={() => setDialog(null)} />}
      {dialog === 'delete' && <DeleteDialog account={account} onClose={() => setDialog(null)} />}
    </Panel>
  );
}
