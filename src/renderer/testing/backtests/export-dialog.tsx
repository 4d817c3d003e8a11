import { FileInput, Modal, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { DEFAULT_TEST_BALANCE } from '#shared/catalogue/ninjascript';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { call } from '../../kit/api/client';
import { Muted } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

const DATE_ORDERS = { auto: 'From the file', day_first: 'Day first', month_first: 'Month first' };
/** In base64, this much fits into one call. */
const MAX_PACKED_BYTES = 750_000;

async function packed(file: File): Promise<string> {
  const bytes = new Uint8Array(
    await new Response(file.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer(),
  );
  if (bytes.length > MAX_PACKED_BYTES) throw new Error(`${file.name} is too large. Export a shorter period.`);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function ExportDialog({ onClose }: { onClose(): void }) {
  const [, navigate] = useLocation();
  const [file, setFile] = useState<File | null>(null);
  const form = useForm({
    initial: {
      timeframe: 'M5' as Timeframe,
      balance: DEFAULT_TEST_BALANCE,
      currency: '',
      date_order: 'auto' as keyof typeof DATE_ORDERS,
    },
    save: async ({ currency, date_order, ...values }) =>
      call('import_analyzer_export', {
        ...values,
        text: file ? await packed(file) : '',
        encoding: 'gzip_base64',
        currency: currency.trim().toUpperCase() || undefined,
        date_order: date_order === 'auto' ? undefined : date_order,
      }),
    onSaved: ({ backtest_id }) => navigate(`/${backtest_id}`),
  });
  return (
    <Modal opened onClose={onClose} title="Import from NinjaTrader’s Strategy Analyzer" size="lg">
      <Form form={form} submit="Import" disabled={!file}>
        <Muted>
          In the Strategy Analyzer, set Display to Trades, in currency. Right-click the table, choose Export, and save
          it as CSV.
        </Muted>
        <FileInput label="The exported file" accept=".csv,.txt" value={file} onChange={setFile} />
        <SimpleGrid cols={2} spacing="sm">
          <ChoiceField
            label="The timeframe that you tested"
            options={TIMEFRAMES}
            {...form.getInputProps('timeframe')}
          />
          <NumberField label="Balance" min={1} decimals={0} {...form.getInputProps('balance')} />
          <TextInput label="Currency" placeholder="From the file" {...form.getInputProps('currency')} />
          <ChoiceField label="Date order" options={DATE_ORDERS} {...form.getInputProps('date_order')} />
        </SimpleGrid>
      </Form>
    </Modal>
  );
}
