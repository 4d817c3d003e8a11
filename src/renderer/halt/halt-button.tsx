import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHandStop } from '@tabler/icons-react';
import type { Output } from '../../shared/catalogue';
import { useAction, useOperation } from '../api/client';
import { ArmedButton } from '../components/armed-button';
import { StatusBadge } from '../components/badges';
import { Quoted } from '../components/layout';
import { useAccounts } from '../state/desk';
import { formatTime } from '../text/times';

function HaltedChoices({ halt, onClose }: { halt: NonNullable<Output<'get_halt'>['halt']>; onClose(): void }) {
  const accounts = useAccounts();
  const trades = useOperation('list_active_trades', { limit: 200 }).data?.trades;
  const flatten = useAction('halt_and_flatten');
  const lift = useAction('lift_halt');
  const pending = trades?.filter(({ status }) => status === 'pending').length ?? 0;
  const open = (trades?.length ?? 0) - pending;
  return (
    <Stack gap="sm">
      <Text size="sm">
        {halt.by.kind === 'person' ? 'You' : halt.by.name} halted trading on {formatTime(halt.at)}. Sessions are stopped
        and no account takes new entries. Closing and tightening stops still work.
      </Text>
      {halt.by.kind !== 'person' && <Quoted>{halt.reason}</Quoted>}
      <Text size="sm" fw={600}>
        {trades ? `Across all accounts: ${open} open, ${pending} pending.` : 'Counting what is open…'}
        {pending > 0 && ' Pending orders can still fill.'}
      </Text>
      <Group gap="xs" grow>
        <ArmedButton
          variant="default"
          disabled={pending === 0 || flatten.isPending}
          onClick={() => flatten.mutate({ close_positions: false })}
        >
          Cancel pending orders
        </ArmedButton>
        <ArmedButton
          color="red.9"
          disabled={trades?.length === 0}
          loading={flatten.isPending}
          onClick={() => flatten.mutate({ close_positions: true })}
        >
          Flatten everything
        </ArmedButton>
      </Group>
      {flatten.data?.requests.map(({ request_id, status, summary, account_id, reasons }) => (
        <Group key={request_id} gap="xs" wrap="nowrap" align="flex-start">
          <StatusBadge status={status} />
          <Text size="sm">
            {accounts.find(({ id }) => id === account_id)?.name}: {summary}.{' '}
            {reasons.map(({ message }) => message).join(' ')}
          </Text>
        </Group>
      ))}
      <Group justify="flex-end" gap="xs" mt="xs">
        <Button variant="subtle" onClick={() => lift.mutate({}, { onSuccess: onClose })}>
          Lift the halt
        </Button>
        <Button onClick={onClose}>Keep it halted</Button>
      </Group>
    </Stack>
  );
}

/** Halting takes one click, since it can only make things safer. What to do with open trades is asked afterwards. */
export function HaltButton() {
  const halt = useOperation('get_halt', {}).data?.halt;
  const engage = useAction('halt_trading');
  const [asking, { open, close }] = useDisclosure();
  return (
    <>
      <Button
        {...(halt ? { color: 'red.9' } : { variant: 'default', c: 'var(--cs-down)' })}
        leftSection={<IconHandStop size={15} />}
        onClick={() => (halt ? open() : engage.mutate({ reason: 'Halted from the top bar.' }, { onSuccess: open }))}
      >
        {halt ? 'Halted' : 'Halt'}
      </Button>
      <Modal opened={asking && Boolean(halt)} onClose={close} title="Trading is halted">
        {halt && <HaltedChoices halt={halt} onClose={close} />}
      </Modal>
    </>
  );
}
