import { Button, FileButton } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useRef } from 'react';
import { useLocation } from 'wouter';
import { MAX_LIBRARY_FILE_CHARACTERS } from '#shared/catalogue/library';
import { messageOf } from '#shared/errors';
import type { ItemKind } from '#shared/library-kinds';
import { call, showError, useAction } from '../../kit/api/client';
import { textOf } from '../../kit/components/file-text';
import { saveFile } from '../../kit/components/save-file';

/** Saves one item as a file, or all of the kind. */
export function useExport(kind: ItemKind) {
  const exporting = useAction('export_library_items');
  return (id?: string) =>
    exporting.mutate({ kind, id }, { onSuccess: ({ file_name, text }) => saveFile(file_name, text) });
}

export function ExportAllButton({ kind, disabled }: { kind: ItemKind; disabled: boolean }) {
  const exportFile = useExport(kind);
  return (
    <Button variant="default" disabled={disabled} onClick={() => exportFile()}>
      Export all
    </Button>
  );
}

export function ImportButton({ kind, plainExtension }: { kind: ItemKind; plainExtension: string | undefined }) {
  const [, navigate] = useLocation();
  const reset = useRef<() => void>(null);

  async function importFile(file: File) {
    if (file.size > MAX_LIBRARY_FILE_CHARACTERS) {
      throw new Error(`It is over ${MAX_LIBRARY_FILE_CHARACTERS / 1000} KB. Export its items one by one.`);
    }
    const { items, skipped } = await call('import_library_items', {
      kind,
      file_name: file.name,
      text: await textOf(file),
    });
    const message = `${items.length} imported${skipped > 0 ? `, ${skipped} already here` : ''}.`;
    notifications.show({ title: file.name, message });
    if (items[0]) navigate(`/${items[0].id}`);
  }

  async function importFiles(files: File[]) {
    for (const file of files) {
      await importFile(file).catch((error) => showError(new Error(`${file.name}: ${messageOf(error)}`)));
    }
    reset.current?.();
  }

  return (
    <FileButton
      multiple
      accept={['.json', plainExtension].filter(Boolean).join()}
      resetRef={reset}
      onChange={importFiles}
    >
      {(props) => (
        <Button variant="default" {...props}>
          Import
        </Button>
      )}
    </FileButton>
  );
}
