import { Button, CloseButton, Group, Modal, NumberInput, Select, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDisclosure } from '@mantine/hooks';
import type { AccountView } from '../../shared/catalogue/accounts';
import type { Follower } from '../../shared/catalogue/mandates';
import { useAction, useOperation } from '../api/client';
import { MoneyBadge } from '../components/badges';
import { Panel } from '../components/layout';
import { useAccounts } from '../state/desk';

const SIZINGS = [
  { value: 'equal_risk', label: 'The same % of equity at risk' },
  { value: 'multiplier', label: 'The lots times a multiplier' },
];

function FollowerForm({
  accounts,
  symbols,
  onAdd,
}: {
  accounts: AccountView[];
  symbols: string[];
  onAdd(follower: Follower): void;
}) {
  const form = useForm({
    initialValues: {
      account_id: accounts[0]?.id ?? '',
      sizing: 'equal_risk' as Follower['sizing'],
      multiplier: 1,
      names: symbols,
    },
    validate: { multiplier: (value) => (Number(value) > 0 ? null : 'Give a number above zero.') },
  });
  const submit = form.onSubmit(({ names, ...follower }) => {
    const renamed = symbols
      .map((symbol, index) => [symbol, names[index]?.trim() || symbol])
      .filter(([ours, theirs]) => ours !== theirs);
    onAdd({ ...follower, symbols: Object.fromEntries(renamed) });
  });
  return (
    <Stack component="form" gap="sm" onSubmit={submit as never}>
      <Select
        label="Account"
        allowDeselect={false}
        data={accounts.map(({ id, name }) => ({ value: id, label: name }))}
        {...form.getInputProps('account_id')}
      />
      <Select label="Size" allowDeselect={false} data={SIZINGS} {...form.getInputProps('sizing')} />
      {form.values.sizing === 'multiplier' && (
        <NumberInput label="Multiplier" min={0} step={0.1} {...form.getInputProps('multiplier')} />
      )}
      {symbols.map((symbol, index) => (
        <TextInput key={symbol} label={`${symbol} at that broker`} {...form.getInputProps(`names.${index}`)} />
      ))}
      <Button type="submit" size="sm">
        Add the follower
      </Button>
    </Stack>
  );
}

/** Copy trading for a live session. Shows nothing until there is a second account. */
export function FollowersPanel({ sessionId: session_id }: { sessionId: string }) {
  const session = useOperation('get_session', { session_id }).data?.session;
  const followers = useOperation('get_followers', { session_id }).data?.followers;
  const accounts = useAccounts().filter(({ id }) => id !== session?.account_id);
  const save = useAction('set_followers');
  const [adding, { open, close }] = useDisclosure();
  if (session?.mode !== 'live' || session.archived || !followers || accounts.length === 0) return null;
  const free = accounts.filter(({ id }) => !followers.some(({ account_id }) => account_id === id));

  return (
    <Panel
      title="Followers"
      actions={
        <Button variant="default" disabled={free.length === 0} onClick={open}>
          Add a follower
        </Button>
      }
    >
      <Stack gap="xs">
        {followers.map((follower) => {
          const account = accounts.find(({ id }) => id === follower.account_id);
          return (
            <Group key={follower.account_id} gap="xs" wrap="nowrap">
              {account && <MoneyBadge money={account.money} />}
              <Text size="sm" flex={1}>
                <b>{account?.name}</b>,{' '}
                {follower.sizing === 'multiplier' ? `${follower.multiplier} × the lots` : 'equal risk'}
                {Object.entries(follower.symbols).map(([ours, theirs]) => `, ${ours} as ${theirs}`)}
              </Text>
              <CloseButton
                size="sm"
                aria-label={`Remove ${account?.name}`}
                onClick={() => save.mutate({ session_id, followers: followers.filter((other) => other !== follower) })}
              />
            </Group>
          );
        })}
        <Text size="sm" c="dimmed">
          A follower copies this session’s entries, changes and closes, within its own limits. One card lists every
          account, and a mandate does not cover a copied entry.
        </Text>
      </Stack>
      <Modal opened={adding} onClose={close} title="Add a follower">
        <FollowerForm
          accounts={free}
          symbols={[session.symbol, ...session.other_symbols]}
          onAdd={(added) => save.mutate({ session_id, followers: [...followers, added] }, { onSuccess: close })}
        />
      </Modal>
    </Panel>
  );
}
