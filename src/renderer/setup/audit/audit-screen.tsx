import { Button, Group, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconListSearch } from '@tabler/icons-react';
import { useState } from 'react';
import { call, usePages } from '../../kit/api/client';
import { ExportCsvButton } from '../../kit/components/export-csv-button';
import { Hint, Screen } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Picker } from '../../kit/components/picker';
import { SearchBox } from '../../kit/components/search-box';
import { Empty } from '../../kit/components/states';
import { VirtualRows } from '../../kit/components/virtual-rows';
import { unlessAll, useChoice } from '../../kit/state/choices';
import { RecordRow } from './record-row';

/** The start of a date box's day, or of a later one, in the trader's zone. */
function dayStart(date: string, daysLater = 0): string | undefined {
  const day = new Date(`${date}T00:00`);
  day.setDate(day.getDate() + daysLater);
  return day.getFullYear() >= 2000 && day.getFullYear() < 9999 ? day.toISOString() : undefined;
}

export function AuditScreen() {
  const [form, setForm] = useState({ search: '', from: '', to: '' });
  const [{ search, from, to }] = useDebouncedValue(form, 250);
  const who = useChoice('audit.who', { all: 'Anyone', person: 'You', agent: 'Agents', system: 'The app' });
  const [subject, setSubject] = useState('');
  const filter = {
    search: `${subject} ${search}`.trim(),
    actor: unlessAll(who),
    from: dayStart(from),
    to: dayStart(to, 1),
  };
  // A search may have read the whole record, which is too much to repeat at every change.
  const query = usePages(
    'list_audit_record',
    { ...filter, limit: 100 },
    { refresh: filter.search || from || to ? 'never' : 'changes' },
  );
  const box = (field: 'from' | 'to') => ({
    size: 'xs',
    value: form[field],
    onChange: (event: { currentTarget: HTMLInputElement }) => setForm({ ...form, [field]: event.currentTarget.value }),
  });

  const empty = (
    <Empty icon={IconListSearch} title="Nothing matches">
      Every change and decision is kept here, with who made it and through what. Try fewer words or filters.
    </Empty>
  );
  return (
    <Screen
      title="Audit record"
      actions={
        <ExportCsvButton fileName="audit.csv" read={(cursor) => call('export_audit_record', { ...filter, cursor })} />
      }
    >
      <Group gap="xs">
        <SearchBox
          aria-label="Search the record"
          placeholder="Search actions, names, details"
          value={form.search}
          onChange={(typed) => setForm({ ...form, search: typed })}
        />
        <Picker label="Who" width={110} {...who} />
        <TextInput type="date" aria-label="From" {...box('from')} />
        <Hint>to</Hint>
        <TextInput type="date" aria-label="To" {...box('to')} />
        {subject && (
          <Button variant="default" onClick={() => setSubject('')}>
            Show unrelated records too
          </Button>
        )}
      </Group>
      <div className="panel">
        <Paged endless query={query} rowsOf={(page) => page.records} empty={empty}>
          {(records) => (
            <VirtualRows
              label="Records"
              rows={records}
              keyOf={({ seq }) => seq}
              rowHeight={36}
              chrome={190}
              query={query}
            >
              {(record) => <RecordRow record={record} onFollow={() => setSubject(record.subject_id)} />}
            </VirtualRows>
          )}
        </Paged>
      </div>
    </Screen>
  );
}
