import { Alert, Group, Text } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import type { AccountView } from '#shared/catalogue/accounts';
import type { Follower } from '#shared/catalogue/mandates';
import type { SessionView } from '#shared/catalogue/sessions';
import { call } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { Problem } from '../../kit/components/states';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { namesById } from '../../kit/state/choices';
import { useAccounts } from '../../kit/state/desk';

const SIZINGS = {
  equal_risk: 'The same % of equity at risk',
  multiplier: 'The volume times a multiplier',
};

/** A broker's name for a symbol: the same one, or else the shortest that holds it without a suffix such as `.r`. */
async function counterpartOf(symbol: string, account_id: string): Promise<string | null> {
  const stem = /^[A-Z\d]{3,}/.exec(symbol)?.[0] ?? symbol;
  const names = (await call('list_symbols', { account_id, query: stem })).symbols.map(({ name }) => name);
  const alike = names.filter((name) => name.toUpperCase().includes(stem.toUpperCase()));
  return alike.includes(symbol) ? symbol : (alike.toSorted((a, b) => a.length - b.length)[0] ?? null);
}

interface Props {
  session: SessionView;
  /** Those that can be chosen. */
  accounts: [AccountView, ...AccountView[]];
  followers: Follower[];
  /** The follower to change. Without it, one is added. */
  edited?: Follower;
  onSaved(): void;
}

export function FollowerForm({ session, accounts, followers, edited, onSaved }: Props) {
  const symbols = [session.symbol, ...session.other_symbols];
  const leader = useAccounts().find(({ id }) => id === session.account_id);
  const form = useForm({
    initial: edited ?? ({ account_id: accounts[0].id, sizing: 'equal_risk', multiplier: 1, symbols: {} } as Follower),
    save(values): Promise<unknown> {
      const renamed = pairs.flatMap(([ours, theirs]) => (theirs && theirs !== ours ? [[ours, theirs]] : []));
      const multiplier = sizing === 'multiplier' ? values.multiplier : 1;
      const follower = { ...values, multiplier, symbols: Object.fromEntries(renamed) };
      const others = followers.filter((other) => other.account_id !== account_id);
      return call('set_followers', { session_id: session.id, followers: [...others, follower] });
    },
    onSaved,
  });
  const { account_id, sizing, symbols: picked } = form.values;
  const account = accounts.find(({ id }) => id === account_id) ?? accounts[0];
  const guesses = useQueries({
    queries: symbols.map((symbol) => ({
      queryKey: ['counterpart', symbol, account_id],
      queryFn: () => counterpartOf(symbol, account_id),
    })),
  });
  const pairs = symbols.map((ours, index) => [ours, picked[ours] ?? guesses[index]?.data ?? null] as const);
  const guessing = guesses.some(({ isPending }) => isPending);
  const unmatched = pairs.flatMap(([ours, theirs]) => (theirs === null ? ours : []));
  const problem = guesses.find(({ error }) => error)?.error;

  return (
    <Form
      form={form}
      submit={edited ? 'Save the follower' : 'Add the follower'}
      disabled={unmatched.length === symbols.length}
    >
      <Group align="flex-end" gap="xs" wrap="nowrap">
        <ChoiceField
          label="Account"
          flex={1}
          readOnly={edited !== undefined}
          options={namesById(accounts)}
          value={account_id}
          onChange={(id) => form.setValues({ account_id: id, symbols: {} })}
        />
        <Group h={36}>
          <MoneyBadge money={account.money} />
        </Group>
      </Group>
      <ChoiceField label="Size" options={SIZINGS} {...form.getInputProps('sizing')} />
      {sizing === 'multiplier' && <NumberField label="Multiplier" step={0.1} {...form.getInputProps('multiplier')} />}
      {pairs.map(([ours, theirs]) => (
        <SymbolSelect
          key={`${account_id}:${ours}`}
          showLabel
          size="sm"
          label={`${ours} at that broker`}
          placeholder="Search its symbols"
          accountId={account_id}
          value={theirs}
          onPick={(name) => form.setFieldValue('symbols', { ...picked, [ours]: name })}
        />
      ))}
      {!guessing && !problem && unmatched.length > 0 && (
        <Text size="sm" c="var(--cs-warn)">
          Trades in {unmatched.join(', ')} are not copied unless you choose that broker’s name for them.
        </Text>
      )}
      {account.money === 'real' && leader?.feed !== 'broker' && (
        <Alert color="yellow" p="xs" title="Real money would follow prices that are not the market’s">
          This session trades on {leader?.feed === 'replay' ? 'replayed' : 'simulated'} prices, and each copy that you
          approve is a real order on {account.name}.
        </Alert>
      )}
      <Problem>{problem}</Problem>
    </Form>
  );
}
