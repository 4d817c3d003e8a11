import { Button, FileInput, Modal, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { MAX_CALENDAR_CHARS } from '#shared/catalogue/news';
import { call } from '../../kit/api/client';
import { textOf } from '../../kit/components/file-text';
import { Problem } from '../../kit/components/states';
import { ZoneField } from '../../kit/components/zone-field';

interface Props {
  onClose(): void;
  onImported(lastEvent: string): void;
}

export function ImportDialog({ onClose, onImported }: Props) {
  const [file, setFile] = useState<File | null>(null);
  const [timezone, setTimezone] = useState('UTC');
  const tooLarge = file !== null && file.size > MAX_CALENDAR_CHARS;
  const importing = useMutation({
    mutationFn: async (chosen: File) => call('import_calendar', { content: await textOf(chosen), timezone }),
    onSuccess({ events, to, notes }) {
      const toBeRead = notes.length > 0 && { color: 'yellow', autoClose: false };
      notifications.show({ message: [`Imported ${events} events.`, ...notes].join(' '), ...toBeRead });
      onImported(to);
      onClose();
    },
  });

  return (
    <Modal opened onClose={onClose} title="Import a calendar">
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          Use ForexFactory’s weekly export, as JSON or XML. It replaces the stored events of the currencies, impacts and
          days that it has, and keeps the others.
        </Text>
        <FileInput
          label="File"
          placeholder="Choose a file"
          accept=".json,.xml"
          value={file}
          onChange={setFile}
          error={tooLarge && 'It is over 800 KB. Import a few months at a time.'}
        />
        <ZoneField
          description="For times that name none. The XML export is in UTC."
          value={timezone}
          onChange={setTimezone}
        />
        {importing.error && <Problem>{importing.error.message}</Problem>}
        <Button
          size="sm"
          disabled={!file || tooLarge}
          loading={importing.isPending}
          onClick={() => file && importing.mutate(file)}
        >
          Import
        </Button>
      </Stack>
    </Modal>
  );
}
