import { Button, Group, Input, Select, Stack, TextInput, useComputedColorScheme } from '@mantine/core';
import CodeMirror, { EditorView } from '@uiw/react-codemirror';
import { useState } from 'react';
import { type DraftContent, MAIN_FILE, MAX_ATTACHMENTS } from '../../shared/catalogue/drafts';
import type { EditorProps } from '../library/kind';

const MAIN = -1;

const EXTENSIONS = [
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'Code', tabindex: '0' }),
  EditorView.theme({
    '&': { fontSize: '12.5px', border: '1px solid var(--cs-line)', borderRadius: '8px', overflow: 'hidden' },
    '&.cm-editor, &.cm-editor .cm-gutters': { backgroundColor: 'var(--cs-canvas)' },
  }),
];

/** The source and its attachments, one at a time. */
export function FileEditor({ form, item }: EditorProps<DraftContent>) {
  const { source, attachments } = form.values;
  const [chosen, choose] = useState(MAIN);
  const file = attachments[chosen];
  const edit = (patch: Partial<DraftContent['attachments'][number]>) =>
    form.set({ attachments: attachments.map((other) => (other === file ? { ...other, ...patch } : other)) });

  function add(): void {
    form.set({ attachments: [...attachments, { file_name: `Header${attachments.length + 1}.mqh`, content: '' }] });
    choose(attachments.length);
  }

  function remove(): void {
    form.set({ attachments: attachments.filter((other) => other !== file) });
    choose(MAIN);
  }

  const files = [MAIN_FILE, ...attachments.map(({ file_name }) => file_name)];
  return (
    <Stack gap="xs">
      <Group gap="xs" align="flex-end">
        <Select
          label="File"
          w={190}
          allowDeselect={false}
          data={files.map((label, index) => ({ label, value: String(index + MAIN) }))}
          value={String(file ? chosen : MAIN)}
          onChange={(value) => choose(Number(value))}
        />
        {file && (
          <TextInput
            label="File name"
            w={190}
            value={file.file_name}
            error={form.errorAt(`attachments.${chosen}.file_name`) !== undefined}
            onChange={({ currentTarget }) => edit({ file_name: currentTarget.value })}
          />
        )}
        <Button variant="default" ml="auto" disabled={attachments.length === MAX_ATTACHMENTS} onClick={add}>
          Add a file
        </Button>
        {file && (
          <Button variant="default" onClick={remove}>
            Remove
          </Button>
        )}
      </Group>
      <Input.Wrapper error={form.errorAt('source') ?? form.errorAt('attachments')}>
        <CodeMirror
          // It defers a new value while one types, and could then show the text of an earlier revision.
          key={`${item?.revision}:${chosen}`}
          value={file?.content ?? source}
          onChange={(content) => (file ? edit({ content }) : form.set({ source: content }))}
          readOnly={item?.trashed}
          extensions={EXTENSIONS}
          theme={useComputedColorScheme('dark')}
          indentWithTab={false}
          basicSetup={{ foldGutter: false, highlightActiveLine: false }}
          height="max(220px, 100vh - 520px)"
        />
      </Input.Wrapper>
    </Stack>
  );
}
