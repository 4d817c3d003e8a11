import { Group, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import type { SourceView } from '#shared/catalogue/signals';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Hint, Muted, Panel } from '../../kit/components/layout';
import { Picker } from '../../kit/components/picker';
import { Loaded } from '../../kit/components/states';
import { forTrader } from '../../kit/format/wording';
import { namesById } from '../../kit/state/choices';
import { Reading } from './reading';

function Preview({ steps, notes, ...reading }: Output<'preview_signal'>) {
  return (
    <>
      <Reading {...reading} />
      {steps.map(({ summary, details, reasons }, place) => (
        <div key={place}>
          <Group gap="xs">
            {reasons.length > 0 ? <Tag color="red">Would be denied</Tag> : <Tag color="teal">Passes your limits</Tag>}
            <Text size="sm">{summary}</Text>
          </Group>
          <Hint mt={2}>{forTrader([...details, ...reasons.map(({ message }) => message)].join(' '))}</Hint>
        </div>
      ))}
      {notes.length > 0 && <Hint>{notes.join(' ')}</Hint>}
    </>
  );
}

export function PreviewPanel({ sources }: { sources: SourceView[] }) {
  const [chosenId, choose] = useState('');
  const [typed, setTyped] = useState('');
  const [text] = useDebouncedValue(typed, 200);
  const source_id = (sources.find(({ id }) => id === chosenId) ?? sources.at(-1))?.id ?? '';
  const isEmpty = text.trim() === '';
  const query = useOperation('preview_signal', isEmpty ? null : { source_id, text });
  const names = namesById(sources);
  return (
    <Panel
      title="Try a message"
      actions={<Picker label="Source to try" width={200} options={names} value={source_id} onChange={choose} />}
    >
      <SimpleGrid cols={2} spacing="md">
        <Textarea
          aria-label="Alert message"
          placeholder="Paste an alert’s message"
          autosize
          minRows={3}
          maxRows={10}
          spellCheck={false}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          value={typed}
          onChange={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <Stack gap={4} aria-live="polite" miw={0}>
          {isEmpty ? (
            <Muted>You see how it would be read, and what it would ask for now. Nothing is saved or sent.</Muted>
          ) : (
            <Loaded query={query}>{(preview) => <Preview {...preview} />}</Loaded>
          )}
        </Stack>
      </SimpleGrid>
    </Panel>
  );
}
