import { Modal } from '@mantine/core';
import type { AccountView } from '#shared/catalogue/accounts';
import { call } from '../../kit/api/client';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { Hint } from '../../kit/components/layout';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { AccountFields, accountInput } from './account-fields';

interface Props {
  account: AccountView;
  onClose(): void;
}

export function EditDialog({ account, terminal, onClose }: Props & { terminal: NonNullable<AccountView['terminal']> }) {
  const { timezone, commission_per_lot } = terminal;
  const form = useForm({
    initial: { name: account.name, label: account.label, timezone, commission_per_lot },
    keepAs: `account/${account.id}`,
    save: (values) => call('configure_account', { account_id: account.id, ...accountInput(values) }),
    onSaved: onClose,
  });
  return (
    <Modal opened onClose={onClose} title="Edit the account" size="lg">
      <Form form={form} submit="Save">
        <AccountFields
          form={form}
          currency={account.currency}
          serverIsReal={terminal.server_kind === 'real'}
          zoneHint="NY+7 is UTC+2, and UTC+3 in US summer time. Deals already booked keep their times."
        />
        <Hint style={{ overflowWrap: 'anywhere' }}>
          Terminal: {terminal.path}. To use another, choose Connect MetaTrader 5.
        </Hint>
      </Form>
    </Modal>
  );
}

export function DeleteDialog({ account, onClose }: Props) {
  return (
    <ConfirmDialog
      opened
      onClose={onClose}
      title={`Delete ${account.name}?`}
      confirm="Delete the account"
      run={() => call('delete_account', { account_id: account.id })}
    >
      Countersign stops watching this login. Its trades and limits are kept, and come back if you connect it again.
      Nothing changes at the broker.
    </ConfirmDialog>
  );
}
