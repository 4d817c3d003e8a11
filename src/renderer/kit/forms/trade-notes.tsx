import { Button, Group, Textarea } from '@mantine/core';
import { IconPencil, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import { call } from '../api/client';
import { ConfirmDialog } from '../components/confirm-dialog';
import { IconButton } from '../components/icon-button';
import { Hint, Quoted } from '../components/layout';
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

type Trade = Pick<Output<'get_trade'>['trade'], 'trade_id' | 'journal'>;

interface NoteProps {
  trade_id: string;
  note: Trade['journal'][number];
}

function NoteEditor({ trade_id, note, onDone }: NoteProps & { onDone(): void }) {
  const [was] = useState(note.text);
  const form = useForm({
    initial: { text: was },
    keepAs: `note/${trade_id}/${note.id}`,
    save: ({ text }) => call('update_journal_note', { trade_id, note_id: note.id, was, text }),
    onSaved: onDone,
  });
  function cancel(): void {
    form.discard();
    onDone();
  }
  return (
    <Form form={form} gap={4}>
      <Group gap="xs" align="flex-end">
        <Textarea flex={1} size="xs" autosize autoFocus aria-label="Text of the note" {...form.getInputProps('text')} />
        <Button variant="default" onClick={cancel}>
          Cancel
        </Button>
        <Submit form={form} disabled={!form.dirty || !form.values.text.trim()}>
          Save note
        </Submit>
      </Group>
    </Form>
  );
}

function Note({ trade_id, note }: NoteProps) {
  const [doing, setDoing] = useState<'edit' | 'delete'>();
  const done = () => setDoing(undefined);
  return (
    <div>
      <Group gap={2}>
        <Hint flex={1}>
          {note.author.name}, {formatTime(note.created_at)}
        </Hint>
        <IconButton size="sm" label="Edit this note" icon={IconPencil} onClick={() => setDoing('edit')} />
        <IconButton size="sm" label="Delete this note" icon={IconTrash} onClick={() => setDoing('delete')} />
      </Group>
      {doing === 'edit' ? <NoteEditor trade_id={trade_id} note={note} onDone={done} /> : <Quoted>{note.text}</Quoted>}
      <ConfirmDialog
        opened={doing === 'delete'}
        title="Delete this note?"
        confirm="Delete note"
        run={() => call('delete_journal_note', { trade_id, note_id: note.id, was: note.text })}
        onClose={done}
      >
        It leaves the journal. The audit record keeps its text.
      </ConfirmDialog>
    </div>
  );
}

export function TradeNotes({ trade_id, journal }: Trade) {
  return (
    <>
      {journal.map((note) => (
        <Note key={note.id} trade_id={trade_id} note={note} />
      ))}
      <NewNote key={trade_id} trade_id={trade_id} />
    </>
  );
}
