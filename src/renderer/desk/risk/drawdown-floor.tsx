import { Alert, Group, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconClockQuestion } from '@tabler/icons-react';
import { useState } from 'react';
import type { RiskStatus } from '#shared/catalogue/risk';
import { formatAmount } from '#shared/money';
import { call } from '../../kit/api/client';
import { TextButton } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import type { Typed } from '../../kit/format/numbers';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

function FloorForm({
  status: { account_id, mode, session_id, currency },
  onSaved,
}: {
  status: RiskStatus;
  onSaved?(): void;
}) {
  const form = useForm({
    initial: { floor: '' as Typed },
    async save({ floor: typed }) {
      const { floor } = await call('set_drawdown_floor', { account_id, mode, session_id, floor: Number(typed) });
      if (floor === Number(typed)) return;
      const message = `The account’s own figures put the floor at ${formatAmount(floor, currency)}, so that applies.`;
      notifications.show({ color: 'yellow', message });
    },
    onSaved,
  });
  return (
    <Form form={form} mt="xs" gap="xs">
      <Group gap="xs" align="flex-start">
        <NumberField
          label={`The firm’s floor now (${currency})`}
          size="xs"
          decimals={2}
          {...form.getInputProps('floor')}
        />
        <Group mt={21}>
          <Submit form={form} disabled={form.values.floor === ''}>
            Save
          </Submit>
        </Group>
      </Group>
    </Form>
  );
}

export function FloorNeeded({ status }: { status: RiskStatus }) {
  if (!status.drawdown?.doubt) return null;
  const least = formatAmount(status.drawdown.floor, status.currency);
  return (
    <Alert color="yellow" icon={<IconClockQuestion size={16} />} title="The drawdown’s floor is needed">
      {status.drawdown.doubt} So the floor may be above {least}. Entries are denied until you copy it from your firm’s
      dashboard.
      <FloorForm status={status} />
    </Alert>
  );
}

/** The firm sees every tick, and the app only some, so their floors can drift apart. */
export function FloorCorrection({ status }: { status: RiskStatus }) {
  const [isOpen, setOpen] = useState(false);
  if (isOpen) return <FloorForm status={status} onSaved={() => setOpen(false)} />;
  return (
    <Text size="xs">
      <TextButton onClick={() => setOpen(true)}>My firm shows another floor</TextButton>
    </Text>
  );
}
