import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import type { AccountView } from '#shared/catalogue/accounts';
import { useAction } from '../../kit/api/client';
import { Problem } from '../../kit/components/states';
import { AccountFields, useAccountForm } from './account-fields';

interface Props {
  account: AccountView;
  onClose(): void;
}

const CLOSE_BUTTON = { 'aria-label': 'Close' };

export function EditDialog({ account, terminal, onClose }: Props & { terminal: NonNullable<AccountView['terminal']> }) {
  const { timezone, commission_per_lot } = terminal;
  const form = useAccountForm({ name: account.name, label: account.label, timezone, commission_per_lot });
  const save = useAction('configure_account', { inline: true });
  return (
    <Modal opened onClose={onClose} title="Edit the account" size="lg" closeButtonProps={CLOSE_BUTTON}>
      <form
        onSubmit={form.onSubmit((values) => save.mutate({ account_id: account.id, ...values }, { onSuccess: onClose }))}
      >
        <Stack gap="sm">
          <AccountFields
            form={form}
            currency={account.currency}
            serverIsReal={terminal.server_kind === 'real'}
            zoneHint="NY+7 is UTC+2, and UTC+3 in US summer time. Deals already booked keep their times."
          />
          <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
            Terminal: {terminal.path}. To use another, choose Connect MetaTrader 5.
          </Text>
          {save.error && <Problem>{save.error.message}</Problem>}
          <Group justify="flex-end">
            <Button type="submit" loading={save.isPending}>
              Save
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

export function DeleteDialog({ account, onClose }: Props) {
  const remove = useAction('delete_account', { inline: true });
  return (
    <Modal opened onClose={onClose} title={`Delete ${account.name}?`} closeButtonProps={CLOSE_BUTTON}>
      <Stack gap="sm">
        <Text size="sm">
          Countersign stops watching this login. Its trades and limits are kept, and come back if you connect it again.
          Nothing changes at the broker.
        </Text>
        {remove.error && <Problem>{remove.error.message}</Problem>}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Keep it
          </Button>
          <Button color="red.9" loading={remove.isPending} onClick={() => remove.mutate({ account_id: account.id })}>
            Delete the account
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
