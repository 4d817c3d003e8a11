import { FileInput, Modal } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState } from 'react';
import { MAX_CALENDAR_CHARS } from '#shared/catalogue/news';
import { call } from '../../kit/api/client';
import { textOf } from '../../kit/components/file-text';
import { Muted } from '../../kit/components/layout';
import { ZoneField } from '../../kit/components/zone-field';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

interface Props {
  onClose(): void;
  onImported(lastEvent: string): void;
}

export function ImportDialog({ onClose, onImported }: Props) {
  const [file, setFile] = useState<File | null>(null);
  const tooLarge = file !== null && file.size > MAX_CALENDAR_CHARS;
  const form = useForm({
    initial: { timezone: 'UTC' },
    save: async ({ timezone }) => call('import_calendar', { content: file ? await textOf(file) : '', timezone }),
    onSaved({ events, to, notes }) {
      const toBeRead = notes.length > 0 && { color: 'yellow', autoClose: false };
      notifications.show({ message: [`Imported ${events} events.`, ...notes].join(' '), ...toBeRead });
      onImported(to);
      onClose();
    },
  });

  return (
    <Modal opened onClose={onClose} title="Import a calendar">
      <Form form={form} submit="Import" disabled={!file || tooLarge}>
        <Muted>
          Use ForexFactory’s weekly export, as JSON or XML. It replaces the stored events of the currencies, impacts and
          days that it has, and keeps the others.
        </Muted>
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
          {...form.getInputProps('timezone')}
        />
      </Form>
    </Modal>
  );
}
