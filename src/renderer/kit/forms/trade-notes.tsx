import { Group, Text, Textarea } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { call } from '../api/client';
import { Quoted } from '../components/layout';
import { formatTime } from '../format/times';
import { Form, Submit } from './form';
import { useForm } from './use-form';

function NewNote({ trade_id }: { trade_id: string }) {
  const form = useForm({
    initial: { text: '' },
    keepAs: `note/${trade_id}`,
    adds: true,
    save: ({ text }) => call('add_journal_note', { trade_id, text }),
  });
  return (
    <Form form={form} gap={4}>
      <Group gap="xs" align="flex-end">
        <Textarea flex={1} size="xs" autosize label="New note" {...form.getInputProps('text')} />
        <Submit form={form} variant="default" disabled={!form.values.text.trim()}>
          Add note
        </Submit>
      </Group>
    </Form>
  );
}

export function TradeNotes({ trade_id, journal }: Pick<Output<'get_trade'>['trade'], 'trade_id' | 'journal'>) {
  return (
    <>
      {journal.map((note) => (
        <div key={note.id}>
          <Text size="xs" c="dimmed">
            {note.author.name}, {formatTime(note.created_at)}
          </Text>
          <Quoted>{note.text}</Quoted>
        </div>
      ))}
      <NewNote key={trade_id} trade_id={trade_id} />
    </>
  );
}
