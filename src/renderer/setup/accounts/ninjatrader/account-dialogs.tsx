import { Checkbox, Modal } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import type { AccountView } from '#shared/catalogue/accounts';
import type { AccountLabel } from '#shared/trading';
import { call } from '../../../kit/api/client';
import { NumberField } from '../../../kit/components/number-field';
import { numberOf, type Typed } from '../../../kit/format/numbers';
import { Form } from '../../../kit/forms/form';
import { type FormOf, useForm } from '../../../kit/forms/use-form';
import { showAccount, useBrokerAccounts } from '../../../kit/state/desk';
import { IdentityFields, identityInput } from '../account-fields';

export type Listed = Output<'list_ninjatrader_accounts'>['accounts'][number];

interface Values {
  name: string;
  label: AccountLabel;
  commission_per_lot: Typed;
}

const inputOf = (values: Values) => ({
  ...identityInput(values),
  commission_per_lot: numberOf(values.commission_per_lot) ?? null,
});

interface FieldsProps {
  form: Pick<FormOf<Values>, 'getInputProps'>;
  currency: string;
  simulated: boolean;
}

const Fields = ({ form, currency, simulated }: FieldsProps) => (
  <>
    <IdentityFields
      form={form}
      hint={
        simulated
          ? 'NinjaTrader simulates this account, so Demo fits unless another program copies its trades.'
          : 'NinjaTrader does not say whether a broker’s account is a demo.'
      }
    />
    <NumberField
      label={`Commission per contract (${currency})`}
      description="Entry and exit together, for every market. Leave it empty to assume each contract’s usual one in a trade’s risk."
      inputWrapperOrder={['label', 'input', 'error', 'description']}
      {...form.getInputProps('commission_per_lot')}
    />
  </>
);

export function BindDialog({ listed, onClose }: { listed: Listed; onClose(): void }) {
  const { login, account: known } = listed;
  const isFirst = useBrokerAccounts().length === 0;
  const form = useForm({
    initial: {
      name: known?.name ?? listed.display_name,
      label: 'personal' as AccountLabel,
      commission_per_lot: '' as Typed,
      make_default: isFirst,
    },
    save: (values) => call('connect_ninjatrader', { login, make_default: values.make_default, ...inputOf(values) }),
    onSaved({ account }) {
      showAccount(account.id);
      onClose();
    },
  });
  return (
    <Modal opened onClose={onClose} title={`Connect ${listed.display_name}`} size="lg">
      <Form form={form} submit="Connect">
        <Fields form={form} currency={listed.currency} simulated={listed.simulated} />
        <Checkbox label="Make it the default account" {...form.getInputProps('make_default', { type: 'checkbox' })} />
      </Form>
    </Modal>
  );
}

interface EditProps {
  account: AccountView;
  binding: NonNullable<AccountView['ninjatrader']>;
  onClose(): void;
}

export function EditNinjaTraderDialog({ account, binding, onClose }: EditProps) {
  const form = useForm({
    initial: {
      name: account.name,
      label: account.label,
      commission_per_lot: (binding.commission_per_lot ?? '') as Typed,
    },
    keepAs: `account/${account.id}`,
    save: (values) => call('configure_account', { account_id: account.id, ...inputOf(values) }),
    onSaved: onClose,
  });
  return (
    <Modal opened onClose={onClose} title="Edit the account" size="lg">
      <Form form={form} submit="Save">
        <Fields form={form} currency={account.currency} simulated={binding.simulated} />
      </Form>
    </Modal>
  );
}
