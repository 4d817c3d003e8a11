import { Button, Group, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import { useAction } from '../api/client';
import { formatTime } from '../format/times';
import { Quoted } from './layout';

export function TradeNotes({ trade_id, journal }: Pick<Output<'get_trade'>['trade'], 'trade_id' | 'journal'>) {
  const add = useAction('add_journal_note');
  const [text, setText] = useState('');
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
      <Group gap="xs" align="flex-end">
        <Textarea
          flex={1}
          size="xs"
          autosize
          label="New note"
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <Button
          variant="default"
          disabled={!text.trim()}
          onClick={() => add.mutate({ trade_id, text }, { onSuccess: () => setText('') })}
        >
          Add note
        </Button>
      </Group>
    </>
  );
}
