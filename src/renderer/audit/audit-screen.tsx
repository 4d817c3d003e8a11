import { Box, Group, Text, TextInput, UnstyledButton } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconListSearch, IconSearch } from '@tabler/icons-react';
import { useState } from 'react';
import type { Actor } from '../../shared/actor';
import type { AuditRow } from '../../shared/catalogue/journal';
import { call, usePages } from '../api/client';
import { Tag } from '../components/badges';
import { ExportCsvButton } from '../components/export-csv-button';
import { Screen } from '../components/layout';
import { Picker } from '../components/scope-bar';
import { Empty, Loaded } from '../components/states';
import { VirtualRows } from '../components/virtual-rows';

const EXACT_TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });
const KINDS = { person: ['You', 'indigo'], agent: ['Agent', 'grape'], system: ['App', 'gray'] } as const;

const inWords = (name: string) =>
  name.replace(/[._]/g, ' ').replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

function describe(value: unknown): string {
  if (Array.isArray(value)) return value.map(describe).join('; ');
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return Object.entries(value)
    .map(([field, inner]) => [inWords(field), describe(inner)])
    .flatMap(([field, text]) => (text ? `${field}: ${text}` : []))
    .join(' · ');
}

function Row({ record: { time, actor, action, subject_id, detail } }: { record: AuditRow }) {
  const [open, setOpen] = useState(false);
  const [kind, colour] = KINDS[actor.kind];
  const what = inWords(action);
  return (
    <UnstyledButton
      w="100%"
      px="md"
      py={6}
      aria-expanded={open}
      onClick={() => setOpen(!open)}
      style={{ outlineOffset: -2 }}
    >
      <Group gap="sm" wrap="nowrap" align="flex-start">
        <Text size="xs" c="dimmed" w={140} flex="none" lh="20px">
          {EXACT_TIME.format(new Date(time))}
        </Text>
        <Box flex={1} miw={0}>
          <Text size="sm" fw={500}>
            {what.charAt(0).toUpperCase() + what.slice(1)}
          </Text>
          <Text size="xs" c="dimmed" truncate={!open} style={{ overflowWrap: 'anywhere' }}>
            {[describe(detail), subject_id].filter(Boolean).join(' · ')}
          </Text>
        </Box>
        <Text size="xs" c="dimmed" maw={160} truncate lh="20px">
          {actor.kind === 'agent' && `${actor.name}, `}
          {actor.kind !== 'system' && `by ${actor.surface}`}
        </Text>
        <Tag color={colour}>{kind}</Tag>
      </Group>
    </UnstyledButton>
  );
}

/** The start of a date box's day, or of a later one, in the trader's zone. */
function dayStart(date: string, daysLater = 0): string | undefined {
  const day = new Date(`${date}T00:00`);
  day.setDate(day.getDate() + daysLater);
  return day.getFullYear() >= 2000 && day.getFullYear() < 9999 ? day.toISOString() : undefined;
}

export function AuditScreen() {
  const [form, setForm] = useState({ search: '', actor: 'any', from: '', to: '' });
  const [{ search, actor, from, to }] = useDebouncedValue(form, 250);
  const filter = {
    search,
    actor: actor === 'any' ? undefined : (actor as Actor['kind']),
    from: dayStart(from),
    to: dayStart(to, 1),
  };
  // A search may have read the whole record, which is too much to repeat at every change.
  const query = usePages(
    'list_audit_record',
    { ...filter, limit: 100 },
    { refresh: search || from || to ? 'never' : 'changes' },
  );
  const box = (field: 'search' | 'from' | 'to') => ({
    size: 'xs',
    value: form[field],
    onChange: (event: { currentTarget: HTMLInputElement }) => setForm({ ...form, [field]: event.currentTarget.value }),
  });

  return (
    <Screen
      title="Audit record"
      actions={
        <ExportCsvButton fileName="audit.csv" read={(cursor) => call('export_audit_record', { ...filter, cursor })} />
      }
    >
      <Group gap="xs">
        <TextInput
          flex={1}
          maxLength={200}
          aria-label="Search the record"
          placeholder="Search actions, names, details"
          leftSection={<IconSearch size={14} />}
          {...box('search')}
        />
        <Picker
          label="Who"
          width={110}
          options={[
            ['any', 'Anyone'],
            ['person', 'You'],
            ['agent', 'Agents'],
            ['system', 'The app'],
          ]}
          value={form.actor}
          onChange={(picked) => setForm({ ...form, actor: picked })}
        />
        <TextInput type="date" aria-label="From" {...box('from')} />
        <Text size="xs" c="dimmed">
          to
        </Text>
        <TextInput type="date" aria-label="To" {...box('to')} />
      </Group>
      <div className="panel">
        <Loaded query={query}>
          {({ pages }) => {
            const records = pages.flatMap((page) => page.records);
            return records.length === 0 && !query.hasNextPage ? (
              <Empty icon={IconListSearch} title="Nothing matches">
                Every change and decision is kept here, with who made it and through what. Try fewer words or filters.
              </Empty>
            ) : (
              <VirtualRows
                label="Records"
                rows={records}
                keyOf={({ seq }) => seq}
                rowHeight={50}
                chrome={190}
                query={query}
              >
                {(record) => <Row record={record} />}
              </VirtualRows>
            );
          }}
        </Loaded>
      </div>
    </Screen>
  );
}
