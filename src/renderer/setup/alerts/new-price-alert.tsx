import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type FormEvent, useState } from 'react';
import { useAction } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { Problem } from '../../kit/components/states';
import { SymbolSelect } from '../../kit/components/symbol-select';
import type { Typed } from '../../kit/format/numbers';
import { useSymbolNames } from '../../library/editor/use-symbol-names';
import { useBid } from './use-bid';

export function NewPriceAlert({ accountId: account_id }: { accountId: string }) {
  const symbols = useSymbolNames();
  const create = useAction('create_price_alert', { inline: true });
  const [draft, setDraft] = useState({ symbol: '', price: '' as Typed, note: '' });
  const symbol = draft.symbol || symbols[0];
  const { bid } = useBid(account_id, symbol);

  function submit(event: FormEvent): void {
    event.preventDefault();
    const alert = {
      account_id,
      symbol: symbol ?? '',
      price: Number(draft.price),
      note: draft.note.trim() || undefined,
    };
    create.mutate(alert, { onSuccess: () => setDraft({ ...draft, price: '', note: '' }) });
  }

  return (
    <Panel title="New price alert">
      <Stack gap="xs">
        <Group component="form" onSubmit={submit} gap="xs" align="flex-end">
          <SymbolSelect
            w={130}
            label="Symbol"
            showLabel
            accountId={account_id}
            value={symbol ?? null}
            onPick={(picked) => setDraft({ ...draft, symbol: picked })}
          />
          <NumberField
            size="xs"
            w={150}
            label="When the bid reaches"
            placeholder={bid && `Now ${bid}`}
            value={draft.price}
            onChange={(price) => setDraft({ ...draft, price })}
          />
          <TextInput
            size="xs"
            flex={1}
            label="Note"
            maxLength={300}
            value={draft.note}
            onChange={(event) => setDraft({ ...draft, note: event.currentTarget.value })}
          />
          <Button type="submit" disabled={!draft.price} loading={create.isPending}>
            Set alert
          </Button>
        </Group>
        {create.error && <Problem>{create.error.message}</Problem>}
      </Stack>
    </Panel>
  );
}
