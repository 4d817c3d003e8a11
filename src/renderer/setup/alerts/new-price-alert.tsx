import { Group, TextInput } from '@mantine/core';
import { useState } from 'react';
import { call } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { SymbolSelect } from '../../kit/components/symbol-select';
import type { Typed } from '../../kit/format/numbers';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { useSymbolNames } from '../../library/editor/use-symbol-names';
import { useBid } from './use-bid';

export function NewPriceAlert({ accountId: account_id }: { accountId: string }) {
  const symbols = useSymbolNames();
  const [picked, setPicked] = useState<string>();
  const symbol = picked ?? symbols[0];
  const { bid } = useBid(account_id, symbol);
  const form = useForm({
    initial: { price: '' as Typed, note: '' },
    adds: true,
    save: ({ price, note }) =>
      call('create_price_alert', {
        account_id,
        symbol: symbol ?? '',
        price: Number(price),
        note: note.trim() || undefined,
      }),
  });

  return (
    <Panel title="New price alert">
      <Form form={form} gap="xs">
        <Group gap="xs" align="flex-start">
          <SymbolSelect
            w={130}
            label="Symbol"
            showLabel
            accountId={account_id}
            value={symbol ?? null}
            onPick={setPicked}
          />
          <NumberField
            size="xs"
            w={150}
            label="When the bid reaches"
            placeholder={bid && `Now ${bid}`}
            {...form.getInputProps('price')}
          />
          <TextInput size="xs" flex={1} label="Note" maxLength={300} {...form.getInputProps('note')} />
          <Submit form={form} mt={22} disabled={form.values.price === ''}>
            Set alert
          </Submit>
        </Group>
      </Form>
    </Panel>
  );
}
