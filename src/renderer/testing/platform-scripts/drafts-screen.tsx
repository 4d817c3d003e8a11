import { Group, Stack, Textarea, TextInput } from '@mantine/core';
import { IconFileCode } from '@tabler/icons-react';
import {
  type DraftContent,
  draftContent,
  isNinjaScript,
  PROGRAM_KIND_LABELS,
  type ProgramKind,
} from '#shared/catalogue/drafts';
import { EXPERT_TEMPLATE } from '#shared/mql5-template';
import { NINJASCRIPT_TEMPLATES } from '#shared/ninjascript-templates';
import { ChoiceField } from '../../kit/components/picker';
import type { EditorProps, LibraryKind } from '../../library/editor/kind';
import { LibraryScreen } from '../../library/editor/library-screen';
import { BuildSection } from './build-section';
import { FileEditor } from './file-editor';
import { RunningPanel } from './running-panel';
import { TestList } from './test-list';
import { WorkshopPanel } from './workshop-panel';

const templateOf = (kind: ProgramKind) => (isNinjaScript(kind) ? NINJASCRIPT_TEMPLATES[kind] : EXPERT_TEMPLATE);

function DraftEditor({ form, item }: EditorProps<DraftContent>) {
  const isUntouched = form.values.source === templateOf(form.values.kind);
  return (
    <>
      <Group align="flex-start">
        <TextInput label="Name" required flex={1} {...form.text('name')} />
        <ChoiceField
          label="Kind"
          w={200}
          options={PROGRAM_KIND_LABELS}
          value={form.values.kind}
          onChange={(kind) => form.set(isUntouched ? { kind, source: templateOf(kind) } : { kind })}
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
  title: 'Script drafts',
  noun: 'draft',
  icon: IconFileCode,
  about:
    'A program for MetaTrader, in MQL5, or for NinjaTrader, in NinjaScript. An agent can write and compile one; only you can install it.',
  schema: draftContent,
  blank: { name: '', kind: 'expert', description: '', source: EXPERT_TEMPLATE, attachments: [] },
  Editor: DraftEditor,
  plainExtension: '.mq5,.cs',
};

export const DraftsScreen = () => (
  <>
    <LibraryScreen kind={DRAFTS} />
    <Stack px="lg" pb="lg" maw={1500} mx="auto">
      <RunningPanel />
      <WorkshopPanel />
    </Stack>
  </>
);
