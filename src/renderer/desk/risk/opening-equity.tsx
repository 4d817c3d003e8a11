import { Alert, Button, Group } from '@mantine/core';
import { IconClockQuestion } from '@tabler/icons-react';
import { useState } from 'react';
import type { RiskStatus } from '#shared/catalogue/risk';
import { useAction } from '../../kit/api/client';
import { NumberField } from '../../kit/components/number-field';
import type { Typed } from '../../kit/format/numbers';
import { formatTime } from '../../kit/format/times';

export function OpeningEquity({ status: { account_id, mode, currency, day_start } }: { status: RiskStatus }) {
  const [equity, setEquity] = useState<Typed>('');
  const { mutate, isPending } = useAction('set_opening_equity');
  return (
    <Alert color="yellow" icon={<IconClockQuestion size={16} />} title="Today’s opening equity is needed">
      Positions were open at the reset ({formatTime(day_start)}), and the app did not see it. Entries are denied until
      you copy that equity from your firm’s dashboard, less any credit from the broker.
      <Group mt="xs" gap="xs" align="flex-end">
        <NumberField
          label={`Equity at the reset (${currency})`}
          size="xs"
          decimals={2}
          value={equity}
          onChange={setEquity}
        />
        <Button
          disabled={!equity}
          loading={isPending}
          onClick={() => mutate({ account_id, mode, equity: Number(equity) })}
        >
          Save
        </Button>
      </Group>
    </Alert>
  );
}
