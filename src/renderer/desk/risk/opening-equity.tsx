import { Alert, Group } from '@mantine/core';
import { IconClockQuestion } from '@tabler/icons-react';
import type { RiskStatus } from '#shared/catalogue/risk';
import { call } from '../../kit/api/client';
import { NumberField } from '../../kit/components/number-field';
import type { Typed } from '../../kit/format/numbers';
import { formatTime } from '../../kit/format/times';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

export function OpeningEquity({
  status: { account_id, mode, session_id, currency, day_start },
}: {
  status: RiskStatus;
}) {
  const form = useForm({
    initial: { equity: '' as Typed },
    save: ({ equity }) => call('set_opening_equity', { account_id, mode, session_id, equity: Number(equity) }),
  });
  return (
    <Alert color="yellow" icon={<IconClockQuestion size={16} />} title="Today’s opening equity is needed">
      Positions were open at the reset ({formatTime(day_start)}), and the app did not see it. Entries are denied until
      you copy that equity from your firm’s dashboard, less any credit from the broker.
      <Form form={form} mt="xs" gap="xs">
        <Group gap="xs" align="flex-end">
          <NumberField
            label={`Equity at the reset (${currency})`}
            size="xs"
            decimals={2}
            {...form.getInputProps('equity')}
          />
          <Submit form={form} disabled={!form.values.equity}>
            Save
          </Submit>
        </Group>
      </Form>
    </Alert>
  );
}
