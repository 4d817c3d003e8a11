import { Alert, Button, Checkbox, Group, Modal, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import type { ColumnChoices, DateOrder, Stamped } from '#shared/catalogue/history';
import { useAction, useOperation } from '../../kit/api/client';
import { DateQuestion } from '../../kit/components/date-question';
import { ChoiceField } from '../../kit/components/picker';
import { Loaded, Problem } from '../../kit/components/states';
import { ZoneField } from '../../kit/components/zone-field';
import { ColumnPicker } from './column-picker';
import { ImportPreview } from './import-preview';
import { ImportProgress } from './import-progress';

const STAMPS = {
  open: 'Its start',
  close: 'Its end',
};

interface Props {
  file: { name: string; path: string };
  onClose(): void;
}

export function ImportDialog({ file: { name, path }, onClose }: Props) {
  const listed = useOperation('get_import_columns', { path }, { refresh: 'never' }).data;
  const [columns, setColumns] = useState<ColumnChoices>();
  const [askedForColumns, askForColumns] = useState(false);
  const unaided = useOperation('preview_import', { path, columns }, { refresh: 'never', keepPrevious: true });
  const first = unaided.data;
  const [acceptedMismatch, acceptMismatch] = useState<string | null>(null);
  const [typedSymbol, setSymbol] = useState<string>();
  const [typedZone, setZone] = useState('');
  const [date_order, setDateOrder] = useState<DateOrder>();
  const [stamped, setStamped] = useState<Stamped>();
  const symbol = (typedSymbol ?? first?.suggested_symbol ?? '').trim().toUpperCase();
  const [settledSymbol] = useDebouncedValue(symbol, 250);
  const [settledZone] = useDebouncedValue(typedZone.trim(), 250);

  const choices = { path, columns, date_order, stamped, timezone: settledZone || undefined };
  const preview = useOperation(
    'preview_import',
    { ...choices, symbol: settledSymbol || undefined },
    { refresh: 'never', keepPrevious: true },
  );
  const start = useAction('start_import', { inline: true });
  const sample = preview.error ? null : preview.data?.sample;
  const mismatch = (sample && preview.data?.mismatch) || null;
  const merge_anyway = mismatch !== null && mismatch === acceptedMismatch;
  const showsColumns = askedForColumns || columns !== undefined || unaided.error !== null;

  const form = (
    <Stack gap="sm">
      <SimpleGrid cols={3} spacing="sm">
        <TextInput
          label="Symbol"
          required
          data-autofocus
          value={typedSymbol ?? symbol}
          onChange={(event) => setSymbol(event.currentTarget.value)}
        />
        <ZoneField label="Time zone of the file" placeholder={sample?.timezone} value={typedZone} onChange={setZone} />
        <ChoiceField<Stamped>
          label="A bar’s time marks"
          options={STAMPS}
          disabled={first?.content === 'ticks'}
          value={stamped ?? first?.stamped ?? 'open'}
          onChange={setStamped}
        />
      </SimpleGrid>
      {listed && showsColumns && <ColumnPicker columns={listed.columns} value={columns} onChange={setColumns} />}
      {first?.question && <DateQuestion question={first.question} value={date_order} onChange={setDateOrder} />}
      <Loaded query={preview}>{(understood) => <ImportPreview preview={understood} />}</Loaded>
      {mismatch && (
        <Alert color="yellow" p="xs">
          {mismatch} Give it another symbol, unless you know better.
          <Checkbox
            mt={6}
            label={`Merge it into ${settledSymbol} anyway`}
            checked={merge_anyway}
            onChange={() => acceptMismatch(merge_anyway ? null : mismatch)}
          />
        </Alert>
      )}
      <Problem>{start.error}</Problem>
      <Group justify="flex-end" gap="xs">
        {listed && !showsColumns && (
          <Button variant="default" mr="auto" onClick={() => askForColumns(true)}>
            Choose columns
          </Button>
        )}
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          disabled={!sample || !symbol || settledZone !== typedZone.trim() || (mismatch !== null && !merge_anyway)}
          loading={start.isPending}
          onClick={() => start.mutate({ ...choices, symbol, merge_anyway })}
        >
          Import
        </Button>
      </Group>
    </Stack>
  );

  return (
    <Modal opened onClose={onClose} title={`Import ${name}`} size={700}>
      {start.data ? <ImportProgress jobId={start.data.job_id} onBack={start.reset} onClose={onClose} /> : form}
    </Modal>
  );
}
