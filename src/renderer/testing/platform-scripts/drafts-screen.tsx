import { Box, Group, Textarea, TextInput } from '@mantine/core';
import { IconFileCode } from '@tabler/icons-react';
import { type DraftContent, draftContent, PROGRAM_KIND_LABELS } from '#shared/catalogue/drafts';
import { EXPERT_TEMPLATE } from '#shared/mql5-template';
import { ChoiceField } from '../../library/editor/choice-field';
import type { EditorProps, LibraryKind } from '../../library/editor/kind';
import { LibraryScreen } from '../../library/editor/library-screen';
import { BuildSection } from './build-section';
import { FileEditor } from './file-editor';
import { TestList } from './test-list';
import { WorkshopPanel } from './workshop-panel';

function DraftEditor({ form, item }: EditorProps<DraftContent>) {
  return (
    <>
      <Group align="flex-start">
        <TextInput label="Name" required flex={1} {...form.text('name')} />
        <ChoiceField
          label="Kind"
          w={170}
          options={PROGRAM_KIND_LABELS}
          value={form.values.kind}
          onChange={(kind) => form.set({ kind })}
        />
      </Group>
      <Textarea label="What it does" autosize {...form.text('description')} />
      <FileEditor form={form} item={item} />
      {item && !item.trashed && <BuildSection item={item} dirty={form.dirty} />}
      {item && <TestList draftId={item.id} />}
    </>
  );
}

const DRAFTS: LibraryKind<DraftContent> = {
  kind: 'draft',
  title: 'MQL5 drafts',
  noun: 'draft',
  icon: IconFileCode,
  about:
    'An Expert Advisor, indicator or script for MetaTrader. An agent can write, compile and test one; only you can install it.',
  schema: draftContent,
  blank: { name: '', kind: 'expert', description: '', source: EXPERT_TEMPLATE, attachments: [] },
  Editor: DraftEditor,
  plainExtension: '.mq5',
};

export const DraftsScreen = () => (
  <>
    <LibraryScreen kind={DRAFTS} />
    <Box px="lg" pb="lg" maw={1500} mx="auto">
      <WorkshopPanel />
    </Box>
  </>
);
